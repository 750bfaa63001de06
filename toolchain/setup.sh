#!/bin/sh
# Installs those Debian packages of packages.txt that are missing.
set -eu
list=$(dirname "$0")/packages.txt
if ! command -v apt-get >/dev/null; then
    echo "setup needs apt. On other systems, install the equivalents of $list." >&2
    exit 1
fi

installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
missing=
# shellcheck disable=SC2013
for package in $(sed 's/#.*//' "$list"); do
    echo "$installed" | grep -qxF "installed $package" || missing="$missing $package"
done
if [ -z "$missing" ]; then
    echo "setup: nothing to install"
    exit 0
fi

echo "setup: installing$missing"
as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
$as_root apt-get -qq update
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends $missing
