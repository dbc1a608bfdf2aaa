"""Builds the C++ kernel. It is optional: without a compiler, xq installs and runs in Python."""

from pathlib import Path

from setuptools import Extension, setup

KERNEL = Path("solver/search/kernel")
FLAGS = ["-std=c++17", "-O3", "-g0", "-Wall", "-Wextra", "-fvisibility=hidden", "-pthread"]

setup(
    ext_modules=[
        Extension(
            "solver.search._kernel",
            sources=sorted(path.as_posix() for path in KERNEL.rglob("*.cpp")),
            depends=sorted(path.as_posix() for path in KERNEL.rglob("*.h")),
            include_dirs=[KERNEL.as_posix()],
            language="c++",
            extra_compile_args=FLAGS,
            extra_link_args=["-pthread"],
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            py_limited_api=True,
            optional=True,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
