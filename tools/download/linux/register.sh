#!/bin/sh
# Puts Red Winter in your applications menu, and lets it open saves and invitations. "remove" undoes that.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/redwinter.desktop
kind=$data/mime/packages/redwinter.xml
icon=$data/icons/hicolor/256x256/apps/redwinter.png

case ${1:-} in
remove)
    rm -f "$entry" "$kind" "$icon"
    echo "Red Winter is no longer in your menu. Your games are kept."
    ;;
"")
    case $here in *[\"\`\$\\%=]*)
        echo "A menu cannot start a program whose path has \" \` \$ \\ % or =. Move this folder first." >&2
        exit 1
        ;;
    esac
    mkdir -p "${entry%/*}" "${kind%/*}" "${icon%/*}"
    {
        grep -v '^Exec=' "$here/redwinter.desktop"
        printf 'Exec="%s/Red Winter" %%u\n' "$here"
    } >"$entry"
    cp "$here/redwinter.xml" "$kind"
    cp "$here/redwinter.png" "$icon"
    echo "Red Winter is in your menu. Run this again if you move the folder."
    ;;
*)
    echo "usage: $0 [remove]" >&2
    exit 2
    ;;
esac
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
