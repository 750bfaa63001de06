#!/bin/sh
# fetch-source.sh DIR PACKAGE: unpacks the distribution's source of PACKAGE into DIR/PACKAGE,
# through the system's own apt sources and signatures. Needs no root and changes nothing outside DIR.
set -eu
package=$2
if ! command -v apt-get >/dev/null; then
    echo "Cannot fetch $package without apt: set FIXMATH_DIR and CMOCKA_DIR to source trees." >&2
    exit 1
fi
mkdir -p "$1/apt/lists/partial" "$1/apt/cache" "$1/apt/parts"
cd "$1/apt"
exec 9>lock
flock 9
[ ! -d "../$package" ] || exit 0
echo "fetching the source of $package"

apt() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/parts" \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# The release itself, without its -updates and -security suites.
# shellcheck disable=SC2016,SC1091
apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Identifier: Packages' |
    awk -v release="$(. /etc/os-release && echo "$VERSION_CODENAME")" \
        '$2 == release && $3 ~ /^(main|universe)$/ { print "deb-src", $0 }' | sort -u >sources.list
apt update
rm -rf "$package" "$package"_*
apt source --download-only --only-source "$package" >/dev/null
dpkg-source -q --no-check --extract "$package"_*.dsc "$package" >/dev/null
mv "$package" ..
