#!/usr/bin/env bash
# Packs programs of this machine as an image and loads it on every host of the lab, which can pull none.
set -euo pipefail
here=$(dirname "$0") kind=$1 tag=$2 source=${3:-}
work=$(mktemp -d "$STATE/image.XXXXXX")
trap 'rm -rf "$work"' EXIT
root=$work/root

# Copies the shared libraries that the given files need.
add_libraries() {
  { ldd "$@" 2>/dev/null || true; } | grep -o '\s/[^ ]*' | xargs -r realpath -s | sort -u | xargs -r -n 1 cp -Lu --parents -t "$root"
}
add_programs() { cp -L --remove-destination -t "$root/bin" "$@" && add_libraries "$@"; }
add_busybox() {
  cp /bin/busybox "$root/bin/"
  for applet in $(busybox --list | grep -vx busybox); do ln -s busybox "$root/bin/$applet"; done
}

# Python and the crash shell, in the version of the official image.
add_crash() {
  local python library
  python=$(realpath /usr/bin/python3) && library=/usr/lib/$(basename "$python")
  [ -d "$LAB_HOME/crash" ] || /usr/bin/python3 -m pip install -q --root-user-action ignore --target "$LAB_HOME/crash" crash==0.32.0
  add_programs /usr/bin/python3 "$LAB_HOME/crash/bin/crash"
  tar -c --exclude='config-*' --exclude=test --exclude=__pycache__ -C / "${library#/}" | tar -x -C "$root"
  cp -r "$LAB_HOME/crash/." "$root$library/" && add_libraries "$library"/lib-dynload/*.so
}

# Follows the Dockerfile of crate/docker-crate, with Debian's builds of the tools that it has from AlmaLinux.
add_crate() {
  local tools
  mapfile -t tools < <(dpkg -L bash coreutils curl grep gzip hostname sed tar | grep -E '^(/usr)?/s?bin/.')
  add_programs "${tools[@]}" /usr/bin/mawk && ln -s mawk "$root/bin/awk" && ln -s bash "$root/bin/sh" && add_crash
  cp -rL "$source" "$root/crate" && add_libraries "$source/jdk/bin/java" "$source"/jdk/lib/*.so
  cp -rLu --parents -t "$root" /lib/*/lib{stdc++.so.6,gcc_s.so.1,m.so.6,dl.so.2,rt.so.1,pthread.so.0} /usr/lib/locale/C.utf8
  printf 'network.host: _local_,_site_\npath.logs: /data/log\npath.data: /data/data\nblobs.path: /data/blobs\n' >"$root/crate/config/crate.yml"
  echo 'crate:x:1000:1000::/crate:/bin/bash' >>"$root/etc/passwd" && printf 'root:x:0:\ncrate:x:1000:\n' >"$root/etc/group"
  install -d "$root"/data/{data,log} && install "$here/entrypoint.sh" "$root/docker-entrypoint.sh"
  env='"PATH=/crate/bin:/usr/bin", "CRATE_HEAP_SIZE=512M"'
  if [ "$(ulimit -Hn)" -lt 65536 ]; then
    cc -shared -fPIC -o "$root/usr/lib/open-files.so" "$here/open-files.c"
    env+=', "LD_PRELOAD=/usr/lib/open-files.so"'
  fi
}

install -d -m 755 "$root"/{etc,usr/bin} && install -d -m 1777 "$root/tmp" && ln -s usr/bin "$root/bin"
echo 'root:x:0:0::/:/bin/sh' >"$root/etc/passwd"

case $kind in
  pause) add_busybox && config='"Entrypoint": ["sleep", "2147483647"], "Env": ["PATH=/bin"]' ;;
  node) # DIR, if given, goes where sidecar/Dockerfile puts the bundle
    # The Node line of the real image, since their use of memory differs.
    line=$(sed -n 's/^FROM .*node:\([0-9]*\).*/\1/p' "$here/../../sidecar/Dockerfile")
    node=$LAB_HOME/node-$line
    [ -x "$node/bin/node" ] || micromamba create -qy -p "$node" -c conda-forge "nodejs=$line" >/dev/null
    add_busybox && add_programs "$node/bin/node"
    [ -z "$source" ] || install -D -t "$root/opt/crate-control" "$source"/runtime/*
    echo 'node:x:1000:1000::/home/node:/bin/sh' >>"$root/etc/passwd"
    config='"Cmd": ["node"], "Env": ["PATH=/bin", "LD_LIBRARY_PATH='$node/lib'"]' ;;
  crate) # DIR is an unpacked CrateDB distribution
    add_crate
    config='"Entrypoint": ["/docker-entrypoint.sh"], "Cmd": ["crate"], "WorkingDir": "/data", "Volumes": {"/data": {}}, "Env": ['$env']' ;;
  jdk) # DIR is a JDK
    add_busybox && cp -rL "$source" "$root/jdk" && add_libraries "$source/bin/java" "$source"/lib/*.so "$source"/lib/server/*.so
    config='"Env": ["PATH=/jdk/bin:/bin"]' ;;
  *) echo "lab: no image kind '$kind' (pause, node, crate, jdk)" >&2; exit 1 ;;
esac

chown -hR 0:0 "$root" && chmod -R a+rX "$root"
if [ "$kind" = crate ]; then
  # The official image makes /crate as the home of user 1000, and AlmaLinux closes a home to everyone else.
  chown 1000:1000 "$root/crate" && chmod 700 "$root/crate"
  chown 1000:0 "$root"/crate/config/{crate.yml,log4j2.properties}
fi
tar -C "$root" --numeric-owner -cf "$work/layer.tar" .
digest=$(openssl sha256 -r <"$work/layer.tar" | cut -d' ' -f1)
echo "{\"architecture\": \"$(dpkg --print-architecture)\", \"os\": \"linux\", \"config\": {$config},
  \"rootfs\": {\"type\": \"layers\", \"diff_ids\": [\"sha256:$digest\"]}}" >"$work/config.json"
# TAG may hold several names, with commas between them.
echo "[{\"Config\": \"config.json\", \"RepoTags\": [\"${tag//,/\", \"}\"], \"Layers\": [\"layer.tar\"]}]" >"$work/manifest.json"
for host in "$STATE"/hosts/*; do
  tar -C "$work" -cf - config.json manifest.json layer.tar |
    "$here/lab" host "$(basename "$host")" run ctr -n k8s.io images import - >/dev/null
done
