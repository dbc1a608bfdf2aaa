"""Builds the C++ kernel. It is optional: without a compiler, xq installs and runs in Python."""

import os
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

KERNEL = Path("solver/search/kernel")
GCC_FLAGS = ["-std=c++17", "-O3", "-g0", "-Wall", "-Wextra", "-fvisibility=hidden", "-pthread"]
MSVC_FLAGS = ["/std:c++17", "/O2", "/EHsc", "/utf-8", "/permissive-"]
# One kernel serves every Python from 3.11 on, but for the free-threaded ones: they have no
# stable interface.
LIMITED_API = not sysconfig.get_config_var("Py_GIL_DISABLED")


class BuildKernel(build_ext):
    def build_extension(self, extension):
        if self.compiler.compiler_type == "msvc":
            extension.extra_compile_args = MSVC_FLAGS
        else:
            extension.extra_compile_args = GCC_FLAGS
            extension.extra_link_args = ["-pthread"]
        self.compiler.compile = on_all_cores(self.compiler.compile)
        super().build_extension(extension)


def on_all_cores(compile_in_turn):
    """setuptools compiles the files of one extension one after another."""

    def compile_together(sources, **settings):
        # The first goes alone: on it the compiler sets itself up, or turns out to be missing.
        objects = compile_in_turn(sources[:1], **settings)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for more in pool.map(lambda source: compile_in_turn([source], **settings), sources[1:]):
                objects += more
        return objects

    return compile_together


setup(
    ext_modules=[
        Extension(
            "solver.search._kernel",
            sources=sorted(path.as_posix() for path in KERNEL.rglob("*.cpp")),
            depends=sorted(path.as_posix() for path in KERNEL.rglob("*.h")),
            include_dirs=[KERNEL.as_posix()],
            language="c++",
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if LIMITED_API else [],
            py_limited_api=LIMITED_API,
            optional=True,
        )
    ],
    cmdclass={"build_ext": BuildKernel},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if LIMITED_API else {},
)
