#!/bin/sh
# Runs the Godot of the Debian root beside this file with that root's own loader and libraries, which needs no chroot.
root=$(dirname "$0")/godot-root
libraries=$root/usr/lib/x86_64-linux-gnu
VK_ICD_FILENAMES=$(ls "$root"/usr/share/vulkan/icd.d/lvp_icd*.json)
export VK_ICD_FILENAMES LIBGL_DRIVERS_PATH="$libraries/dri"
exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries:$libraries/pulseaudio" "$root/usr/bin/godot" "$@"
