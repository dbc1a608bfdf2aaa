"""Builds the C++ kernel and checker. Without a compiler, xq installs and runs in Python."""

import os
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

KERNEL, CHECKER = Path("solver/kernel"), Path("solver/checker")
FLAGS = ["-std=c++17", "-O3", "-g0", "-Wall", "-Wextra", "-fvisibility=hidden", "-pthread"]
WINDOWS = sys.platform == "win32"
# One kernel serves every Python from 3.11 on, but for the free-threaded ones: they have no
# stable interface.
LIMITED_API = not sysconfig.get_config_var("Py_GIL_DISABLED")


class BuildKernel(build_ext):
    def finalize_options(self):
        super().finalize_options()
        # The kernel uses GCC's vector types and built-ins, which Microsoft's compiler lacks.
        if WINDOWS and self.compiler is None and has_mingw():
            self.compiler = "mingw32"

    def get_libraries(self, extension):
        """Left alone, MinGW would tie the kernel to this one version of Python."""
        return ["python3"] if WINDOWS and LIMITED_API else super().get_libraries(extension)

    def build_extensions(self):
        self.compiler.compile = by_folder(self.compiler.compile, Path(self.build_temp))
        super().build_extensions()


def has_mingw():
    try:
        return b"mingw" in subprocess.check_output(["g++", "-dumpmachine"])
    except (OSError, subprocess.CalledProcessError):
        return False


def by_folder(compile_in_turn, scratch):
    """Compile each folder as one unit, on all cores. Reading the headers takes half the time."""

    def unit_of(folder, sources):
        unit = scratch / ("-".join(folder.parts) + ".cpp")
        paths = [Path(source).resolve() for source in sources if Path(source).parent == folder]
        unit.write_text("".join(f'#include "{path.as_posix()}"\n' for path in paths), "utf-8")
        return str(unit)

    def compile_together(sources, **settings):
        scratch.mkdir(parents=True, exist_ok=True)
        folders = dict.fromkeys(Path(source).parent for source in sources)
        units = [unit_of(folder, sources) for folder in folders]
        # The first goes alone: on it the compiler sets itself up, or turns out to be missing.
        objects = compile_in_turn(units[:1], **settings)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for more in pool.map(lambda unit: compile_in_turn([unit], **settings), units[1:]):
                objects += more
        return objects

    return compile_together


def macros():
    if LIMITED_API:
        return [("Py_LIMITED_API", "0x030B0000")]
    return [("Py_GIL_DISABLED", "1")]  # Python's headers for Windows do not say so themselves.


def extension(name, folder, sources):
    return Extension(
        name,
        sources=sorted(path.as_posix() for path in folder.rglob(sources)),
        depends=sorted(path.as_posix() for path in folder.rglob("*.h")),
        include_dirs=[folder.as_posix()],
        language="c++",
        extra_compile_args=FLAGS,
        # On Windows it takes the C++ and thread libraries with it, as no one else has them.
        extra_link_args=["-pthread", "-static"] if WINDOWS else ["-pthread"],
        define_macros=macros(),
        py_limited_api=LIMITED_API,
        optional=True,
    )


setup(
    ext_modules=[
        extension("solver.search._kernel", KERNEL, "*.cpp"),
        extension("solver.proof._checker", CHECKER, "module.cpp"),
    ],
    cmdclass={"build_ext": BuildKernel},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if LIMITED_API else {},
)
