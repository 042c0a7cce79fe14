@echo off
rem Lets Red Winter open saves and invitations, for this user. "register.cmd remove" undoes that.
setlocal
set "classes=HKCU\Software\Classes"
set "program=%~dp0Red Winter.exe"
if /i "%~1"=="remove" goto remove
if not exist "%program%" goto packed
rem Late expansion keeps an ampersand in the path from ending a command.
setlocal enabledelayedexpansion

reg add "%classes%\.redwinter" /f /ve /d RedWinter.Save >nul
call :opens RedWinter.Save "Red Winter saved game"
for %%s in (ws wss) do call :opens %%s "URL:Red Winter invitation"
for %%s in (ws wss) do reg add "%classes%\%%s" /f /v "URL Protocol" /d "" >nul
echo Saves and invitations now open with Red Winter. Run this again if you move the folder.
goto end

:opens
reg add "%classes%\%~1" /f /ve /d "%~2" >nul
reg add "%classes%\%~1\DefaultIcon" /f /ve /d "!program!,0" >nul
reg add "%classes%\%~1\shell\open\command" /f /ve /d "\"!program!\" \"%%1\"" >nul
exit /b

:packed
echo Red Winter.exe is not beside this file. Extract the whole archive first.
goto end

:remove
for %%k in (.redwinter RedWinter.Save) do reg delete "%classes%\%%k" /f >nul 2>&1
for %%s in (ws wss) do call :forget %%s
echo Saves and invitations no longer open with Red Winter. Your games are kept.
goto end

:forget
rem Another program may have taken these links since.
reg query "%classes%\%~1" /ve 2>nul | find "Red Winter" >nul
if not errorlevel 1 reg delete "%classes%\%~1" /f >nul
exit /b

:end
pause
