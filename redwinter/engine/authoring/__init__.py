"""Editing and writing scenarios, which is no part of playing one."""
