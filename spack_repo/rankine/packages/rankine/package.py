"""The Spack recipe. docs/building.md says how to use it."""

from spack.package import conflicts, depends_on, license, variant, version
from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage
from spack_repo.builtin.build_systems.rocm import ROCmPackage


class Rankine(CMakePackage, CudaPackage, ROCmPackage):
    """A miniapp for Lagrangian shock hydrodynamics on unstructured meshes."""

    license("Apache-2.0")
    version("main")  # It is built from a clone, by `spack dev-build`.

    variant("precision", default="double", values=("double", "single"), multi=False,
            description="The precision of the fields")
    variant("openmp", default=True, description="Run on a CPU's threads")
    variant("apu", default=False, when="+rocm",
            description="For a GPU that shares the host's memory, as the MI300A does")

    conflicts("+cuda", when="+rocm")
    conflicts("cuda_arch=none", when="+cuda", msg="Give cuda_arch, such as cuda_arch=90")
    conflicts("amdgpu_target=none", when="+rocm",
              msg="Give amdgpu_target, such as amdgpu_target=gfx90a")
    conflicts("+openmp", when="+rocm ^hip@:7.0",
              msg="Spack's llvm-amdgpu has OpenMP only from ROCm 7.1 on")
    conflicts("^kokkos@5:", when="+rocm ^hip@:6",
              msg="Below ROCm 7, Kokkos 5 uses hipMallocAsync, which rankine refuses")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("cmake@3.22:", type="build")
    depends_on("mpi")
    depends_on("hdf5+mpi")
    for library in ("yaml-cpp", "cli11", "fmt", "muparser", "nlohmann-json"):
        depends_on(library)
    depends_on("python@3.10:", type=("build", "run"))
    for library in ("py-h5py", "py-matplotlib", "py-pyyaml"):
        depends_on(library, type="run")

    depends_on("kokkos@4.6: +serial cxxstd=20")
    depends_on("kokkos+openmp", when="+openmp")
    depends_on("kokkos~openmp", when="~openmp")
    depends_on("kokkos+apu", when="+apu")
    depends_on("kokkos~apu", when="+rocm~apu")
    depends_on("kokkos~cuda", when="~cuda")
    depends_on("kokkos~rocm", when="~rocm")
    # Earlier versions use hipMallocAsync by default, which rankine refuses.
    depends_on("kokkos@4.7.03:", when="+rocm")
    # Spack's recipe for Kokkos refuses an earlier version for these only once it is building.
    depends_on("kokkos@5.1:", when="+rocm amdgpu_target=gfx950")
    depends_on("kokkos@5:", when="+rocm amdgpu_target=gfx1201")
    depends_on("hip@6.4:", when="+rocm")
    for arch in CudaPackage.cuda_arch_values:
        depends_on(f"kokkos+cuda+wrapper cuda_arch={arch}", when=f"+cuda cuda_arch={arch}")
    for target in ROCmPackage.amdgpu_targets:
        depends_on(f"kokkos+rocm amdgpu_target={target}", when=f"+rocm amdgpu_target={target}")

    def cmake_args(self) -> list[str]:
        spec = self.spec
        arguments = [
            self.define("RANKINE_BUILD_TESTS", False),
            self.define("RANKINE_SINGLE_PRECISION", spec.satisfies("precision=single")),
            self.define("RANKINE_PYTHON", spec["python"].command.path),
            # Spack's compiler wrappers choose the CPU, but hipcc is not one of them.
            self.define("RANKINE_CPU", "native" if spec.satisfies("+rocm") else "")]
        if spec.satisfies("+rocm"):
            arguments.append(self.define("CMAKE_CXX_COMPILER", spec["hip"].hipcc))
            # Otherwise HIP's CMake files add the targets of the machine that builds.
            arguments.append(self.define("GPU_TARGETS", spec.variants["amdgpu_target"].value))
        if spec.satisfies("+cuda"):
            arguments.append(self.define("CMAKE_CXX_COMPILER", self["kokkos"].kokkos_cxx))
        return arguments
