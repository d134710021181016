#!/usr/bin/env bash
# Packs programs of this machine as an image and loads it into the lab, which can pull none.
set -euo pipefail
kind=$1 tag=$2 source=${3:-}
work=$(mktemp -d "$STATE/image.XXXXXX")
trap 'rm -rf "$work"' EXIT
root=$work/root

# Copies the shared libraries that the given files need.
add_libraries() {
  { ldd "$@" 2>/dev/null || true; } | grep -o '\s/[^ ]*' | xargs -r realpath -s | sort -u | xargs -r cp -Lu --parents -t "$root"
}
add_program() { cp -L --remove-destination "$(command -v "$1")" "$root/bin/" && add_libraries "$(command -v "$1")"; }

install -d -m 755 "$root"/{bin,etc,usr} && install -d -m 1777 "$root/tmp" && ln -s ../bin "$root/usr/bin"
cp /bin/busybox "$root/bin/"
for applet in $(busybox --list | grep -vx busybox); do ln -s busybox "$root/bin/$applet"; done
echo 'root:x:0:0::/:/bin/sh' >"$root/etc/passwd"

case $kind in
  pause) config='"Entrypoint": ["sleep", "2147483647"], "Env": ["PATH=/bin"]' ;;
  node) # DIR, if given, goes where sidecar/Dockerfile puts the bundle
    # The Node line of the real image, since their use of memory differs.
    line=$(sed -n 's/^FROM node:\([0-9]*\).*/\1/p' "$(dirname "$0")/../../sidecar/Dockerfile")
    node=$LAB_HOME/node-$line
    [ -x "$node/bin/node" ] || micromamba create -qy -p "$node" -c conda-forge "nodejs=$line" >/dev/null
    add_program "$node/bin/node"
    [ -z "$source" ] || install -D -t "$root/opt/crate-control" "$source/crate-control.js"
    echo 'node:x:1000:1000::/home/node:/bin/sh' >>"$root/etc/passwd"
    config='"Cmd": ["node"], "Env": ["PATH=/bin", "LD_LIBRARY_PATH='$node/lib'"]' ;;
  crate) # DIR is an unpacked CrateDB distribution; the layout follows the official image
    add_program bash && add_program curl && ln -sf bash "$root/bin/sh"
    cp -rL "$source" "$root/crate" && install -d -m 755 "$root"/data/{data,log}
    add_libraries "$source/jdk/bin/java" "$source"/jdk/lib/*.so
    cp -rLu --parents -t "$root" /lib/*/lib{stdc++.so.6,gcc_s.so.1,m.so.6,dl.so.2,rt.so.1,pthread.so.0} /usr/lib/locale/C.utf8
    printf 'network.host: _local_,_site_\npath.logs: /data/log\npath.data: /data/data\nblobs.path: /data/blobs\n' >"$root/crate/config/crate.yml"
    echo 'crate:x:1000:1000::/crate:/bin/bash' >>"$root/etc/passwd"
    env='"PATH=/crate/bin:/bin", "CRATE_HEAP_SIZE=512M", "LANG=C.UTF-8"'
    if [ "$(ulimit -Hn)" -lt 65536 ]; then
      cc -shared -fPIC -o "$root/crate/open-files.so" "$(dirname "$0")/open-files.c"
      env+=', "LD_PRELOAD=/crate/open-files.so"'
    fi
    config='"Cmd": ["crate"], "WorkingDir": "/data", "Env": ['$env']' ;;
  jdk) # DIR is a JDK
    cp -rL "$source" "$root/jdk" && add_libraries "$source/bin/java" "$source"/lib/*.so "$source"/lib/server/*.so
    config='"Env": ["PATH=/jdk/bin:/bin"]' ;;
  *) echo "lab: no image kind '$kind' (pause, node, crate, jdk)" >&2; exit 1 ;;
esac

chmod -R a+rX "$root"
tar -C "$root" --owner=0 --group=0 -cf "$work/layer.tar" .
digest=$(sha256sum <"$work/layer.tar" | cut -d' ' -f1)
echo "{\"architecture\": \"$(dpkg --print-architecture)\", \"os\": \"linux\", \"config\": {$config},
  \"rootfs\": {\"type\": \"layers\", \"diff_ids\": [\"sha256:$digest\"]}}" >"$work/config.json"
echo "[{\"Config\": \"config.json\", \"RepoTags\": [\"$tag\"], \"Layers\": [\"layer.tar\"]}]" >"$work/manifest.json"
tar -C "$work" -cf - config.json manifest.json layer.tar | "$(dirname "$0")/lab" run ctr -n k8s.io images import - >/dev/null
