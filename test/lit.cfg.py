"""Configures lit, which defines `config` and `lit_config` before it runs this file."""

import os
import shlex
import sys
from typing import Any

import lit.formats

config: Any = globals()["config"]
options: dict[str, str] = globals()["lit_config"].params

config.name = "jvm2spirv"
config.test_format = lit.formats.ShTest()
config.suffixes = [".java", ".ll", ".test"]
config.excludes = ["Inputs"]

folders = [f"{config.build_dir}/bin", *config.tool_dirs, f"{config.jdk}/bin", os.environ["PATH"]]
config.environment["PATH"] = os.pathsep.join(folders)
config.environment["JAVA_HOME"] = config.jdk
config.environment["LC_ALL"] = "C.UTF-8"
for name in ("HOME", "OCL_ICD_VENDORS", "XDG_CACHE_HOME"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

# `REQUIRES: all` keeps a test for ./dev test --all.
config.available_features.update(tier for tier in ("all", "soak") if tier in options)

jar = f"{config.build_dir}/jvm2spirv.jar"
java = [
    "java",
    "-XX:TieredStopAtLevel=1",
    "--enable-native-access=ALL-UNNAMED",
    "-Djvm2spirv.fallback=never",
    f"-Djvm2spirv.cache={config.build_dir}/kernel-cache",
]
assembler = os.path.join(config.test_source_root, "Frontend/Inputs/assemble.py")
config.substitutions += [
    ("%assemble", shlex.join([sys.executable, assembler])),
    ("%javac", shlex.join([*config.javac, "-J-Xlog:disable", "-cp", jar])),
    ("%java", shlex.join(java)),
    ("%jar", shlex.quote(jar)),
    ("%libdevice", shlex.quote(f"{config.build_dir}/lib/jvm2spirv/libdevice.10.bc")),
    ("%python", shlex.quote(sys.executable)),
    ("%seed", options.get("seed", "1")),
    ("%kernels", options.get("kernels", "20")),
    ("%root", shlex.quote(os.path.dirname(config.test_source_root))),
    ("%build", shlex.quote(config.build_dir)),
]
