#!/bin/sh
# Turns a tree made by `make install PREFIX=/usr DESTDIR=FOLDER/debian/fulmen` into a package.
# Usage: scripts/make-deb.sh FOLDER VERSION OUTPUT-FOLDER
set -eu
output=$(realpath "$3")
cd "$1"
tree=debian/fulmen

strip --strip-unneeded $tree/usr/bin/fulmen
gzip -9n $tree/usr/share/man/man1/fulmen.1
# Debian's zsh looks here for what packages provide.
mv $tree/usr/share/zsh/site-functions $tree/usr/share/zsh/vendor-completions

printf 'Source: fulmen\n\nPackage: fulmen\nArchitecture: any\n' > debian/control
mkdir -m 755 $tree/DEBIAN
libraries=$(dpkg-shlibdeps -O $tree/usr/bin/fulmen)

cat > $tree/DEBIAN/control << EOF
Package: fulmen
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-$(id -un)} <${DEBEMAIL:-$(id -un)@localhost}>
Installed-Size: $(du -sk $tree/usr | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, libegl-mesa0, libgl1-mesa-dri,
 libpangoft2-1.0-0, fonts-dejavu-core
Suggests: ffmpeg
Section: graphics
Priority: optional
Description: offline renderer of particle and lightning effects
 Renders a YAML scene of particle emitters and lightning to image sequences,
 videos and sprite sheets for compositing. It needs no display and no GPU.
EOF
dpkg-deb -Zgzip --root-owner-group --build $tree "$output"
