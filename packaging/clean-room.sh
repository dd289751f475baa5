#!/usr/bin/env bash
# Installs the .deb into a minimal Debian under build/, with only what it declares, and runs
# smoke.py there. Needs root and debootstrap. The computer's own packages are left alone.
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C.UTF-8 DEBIAN_FRONTEND=noninteractive
base=build/minimal-debian root=build/clean-room

if [ ! -d $base ]; then
    rm -rf $base.new
    debootstrap --variant=minbase "$(. /etc/os-release && echo "$VERSION_CODENAME")" $base.new >/dev/null
    mv $base.new $base
fi
rm -rf $root
cp -a $base $root
cp dist/gamemanager_*.deb $root/tmp/gamemanager.deb

# In a namespace, so that the mounts end with it.
unshare --mount bash -eus $root <<'INSIDE'
mount -t proc proc "$1/proc"
mount -t tmpfs tmpfs "$1/dev/shm"
chroot "$1" apt-get install -y -qq -o Dpkg::Use-Pty=0 --no-install-recommends /tmp/gamemanager.deb </dev/null >/dev/null
python3 packaging/smoke.py --root "$1" gamemanager </dev/null
INSIDE
