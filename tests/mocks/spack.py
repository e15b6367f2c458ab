"""As much of Spack as loading the recipe takes, and matching its directives against a build."""

import re
import runpy
import sys
from types import SimpleNamespace
from unittest.mock import patch


def version_of(text):
    return tuple(int(part) for part in text.split(".") if part)


class Spec:
    """A build, such as Spec("+rocm amdgpu_target=gfx90a", hip="6.4.3")."""

    def __init__(self, text, **versions):
        self.words = self.split(text)
        self.versions = versions
        pairs = (word.split("=") for word in self.words if "=" in word)
        self.variants = {name: SimpleNamespace(value=(value,)) for name, value in pairs}

    @staticmethod
    def split(text):
        return re.findall(r"[+~^]?[\w@:.=-]+", text)

    def has(self, word):
        if word.startswith("~"):
            return "+" + word[1:] not in self.words
        if not word.startswith("^"):
            return word in self.words
        name, low, high = re.fullmatch(r"\^(\w+)@([\d.]*):([\d.]*)", word).groups()
        found, high = version_of(self.versions[name]), version_of(high)
        return version_of(low) <= found and found[:len(high)] <= high

    def satisfies(self, text):
        return all(map(self.has, self.split(text)))

    def __getitem__(self, name):
        return SimpleNamespace(command=SimpleNamespace(path=name), hipcc="hipcc")


class PackageBase:
    # Spack's own code relies on these, and a name in a recipe's class body would hide them.
    module = name = fullname = namespace = package_dir = prefix = stage = compiler = None
    version = versions = variants = dependencies = conflicts = patches = None

    def __init__(self, spec):
        self.spec = spec

    def __getitem__(self, name):
        return SimpleNamespace(kokkos_cxx="nvcc_wrapper")

    @staticmethod
    def define(name, value):
        if isinstance(value, bool):
            value = "ON" if value else "OFF"
        return f"-D{name}={';'.join(value) if isinstance(value, tuple) else value}"


class Recipe:
    def __init__(self, path):
        self.directives = []

        def directive(kind):
            return lambda what, when="", **_: self.directives.append((kind, what, when))

        def base(**attributes):
            return type("Base", (PackageBase,), attributes)

        systems = "spack_repo.builtin.build_systems"
        modules = {
            "spack.package": {kind: directive(kind) for kind in
                              ("conflicts", "depends_on", "license", "variant", "version")},
            f"{systems}.cmake": {"CMakePackage": base()},
            f"{systems}.cuda": {"CudaPackage": base(cuda_arch_values=("80", "90"))},
            f"{systems}.rocm": {"ROCmPackage": base(amdgpu_targets=("gfx90a", "gfx942"))}}
        with patch.dict(sys.modules, {name: SimpleNamespace(**contents)
                                      for name, contents in modules.items()}):
            self.package = runpy.run_path(str(path))["Rankine"]

    def applying(self, kind, spec):
        return [what for found, what, when in self.directives
                if found == kind and spec.satisfies(when)]

    def allows(self, spec):
        return not any(map(spec.satisfies, self.applying("conflicts", spec)))
