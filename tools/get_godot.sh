#!/usr/bin/env bash
# Unpacks Godot 4 for the tests into build/godot. Debian has it only in sid, so it is fetched with
# sid's libraries and run against those, and nothing on the system changes.
set -euo pipefail
home=$(realpath -m "$(dirname "$0")/../build/godot")
[[ ! -x $home/godot ]] || exit 0
mkdir -p "$home"/{apt/lists/partial,apt/archives/partial,root}

mirror=$(cat /etc/apt/sources.list /etc/apt/sources.list.d/* 2>/dev/null |
    grep -v '^#' | grep -oE '[a-z+]+://[^ ]+/debian/?( |$)' | head -1) || true
keys=/usr/share/keyrings/debian-archive-keyring.gpg
echo "deb [signed-by=$keys] ${mirror:-http://deb.debian.org/debian} sid main" >"$home/apt/sid.list"
apt_sid() {
    apt-get -qq -o Dir::Etc::SourceList="$home/apt/sid.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$home/apt/lists" -o Dir::Cache="$home/apt" \
        -o Dir::State::status=/dev/null -o APT::Sandbox::User="$(id -un)" "$@"
}
apt_sid update
apt_sid install -y --download-only --no-install-recommends godot >/dev/null
printf '%s\0' "$home"/apt/archives/*.deb | xargs -0 -I{} dpkg-deb -x {} "$home/root"
rm -r "$home/apt"

loader=$(find "$home"/root/usr/lib/*-linux-gnu -maxdepth 1 -name 'ld-linux*' -type f | head -1)
libraries=$(dirname "$loader")
printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' \
    "$loader" "$libraries:$libraries/pulseaudio" "$home/root/usr/bin/godot" >"$home/godot"
chmod +x "$home/godot"
"$home/godot" --headless --version
