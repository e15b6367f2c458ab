"""Tests against mocks of the file systems, compilers and batch scripts of clusters."""

import errno
import json
import os
import re
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, INPUTS, RANKINE, ROOT, Run, error_of, gas_in, rankine, run, write_deck

SOD = INPUTS / "sod.yaml"
CMAKE = os.environ.get("CMAKE", "cmake")
PART = {"time.max_cycles": 20, "checkpoint.every_cycles": 10}


def mocked(**variables):
    return {"LD_PRELOAD": str(BUILD / "tests/libmock_file_system.so"),
            **{f"MOCK_{name.upper()}": str(value) for name, value in variables.items()}}


@pytest.mark.parametrize("number", [524, errno.ENOLCK])
def test_a_file_system_without_locks_or_fallocate(number):
    env = mocked(locks=number, fallocate=number)
    part = run("sod.yaml", PART, env=env)
    result = rankine("restart", part.folder, sets={"time.max_cycles": None}, env=env)
    assert result.stderr == "" and part["state_hash"] == run("sod.yaml")["state_hash"]


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EDQUOT])
def test_a_full_disk_is_still_found(number):
    result = run("sod.yaml", env=mocked(fallocate=number), expect=1).result
    assert os.strerror(number) in error_of(result)


@pytest.mark.parametrize("number", [errno.EIO, errno.ENOMEM])
def test_a_failure_to_read_is_no_damage(number):
    folder = run("sod.yaml", PART).folder
    before = sorted(os.listdir(folder))
    result = rankine("restart", folder, env=mocked(reads=number), expect=1)
    assert os.strerror(number) in error_of(result) and "damaged" not in result.stderr
    assert sorted(os.listdir(folder)) == before


def test_a_checkpoint_is_created_by_mpi_io_and_opened_once_by_each_rank():
    log = Path("opens").absolute()
    folder = run("sod.yaml", PART, env=mocked(log=log)).folder
    opens = [line.split() for line in log.read_text().splitlines() if "_20.h5.part " in line]
    creations = [existed for _, flags, existed in opens
                 if int(flags) & os.O_CREAT and int(flags) & os.O_RDWR]
    assert creations[0] == "0"
    log.unlink()
    rankine("restart", folder, ranks=2, env=mocked(log=log))
    assert log.read_text().count("checkpoint_20.h5 ") == 2


def configure(*options, **env):
    return subprocess.run([CMAKE, "-B", "build", *map(str, options)], env={**os.environ, **env},
                          capture_output=True, text=True)


def cached(name):
    return re.search(rf"^{name}:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]


def test_a_c_compiler_that_wraps_mpi_and_hdf5():
    """The C compiler adds MPI and HDF5 itself, as Cray's cc does. The C++ compiler does not."""
    shown = subprocess.check_output(
        [cached("HDF5_C_COMPILER_EXECUTABLE"), "-shlib", "-show", "a.c"], text=True)
    hdf5 = " ".join(word for word in shown.split() if word.startswith(("-I", "-L")))
    wrapper = Path("cc").absolute()
    wrapper.write_text(f'#!/bin/sh\nexec {cached("MPI_C_COMPILER")} "$@" {hdf5} -lhdf5\n')
    wrapper.chmod(0o755)
    Path("main.cpp").write_text(
        "#include <hdf5.h>\nint main() { MPI_Init(0, 0); H5open(); return MPI_Finalize(); }\n")
    Path("CMakeLists.txt").write_text(
        f'cmake_minimum_required(VERSION 3.22)\nproject(p C CXX)\ninclude("{ROOT}/cmake/'
        'Dependencies.cmake")\nadd_executable(p main.cpp)\nadd_definitions(-DOMPI_SKIP_MPICXX '
        '-DMPICH_SKIP_MPICXX)\ntarget_link_libraries(p MPI::MPI_C HDF5::HDF5)\n')
    configured = configure(f"-DKokkos_DIR={cached('Kokkos_DIR')}", CC=str(wrapper))
    assert configured.returncode == 0, configured.stderr
    subprocess.run([CMAKE, "--build", "build"], check=True)
    subprocess.run("build/p", check=True)


def project_with(lines):
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\nproject(p C)\n"
        f'include("{ROOT}/cmake/Clusters.cmake")'
        f"\nset(Kokkos_ENABLE_HIP ON)\n{lines}\n")


def test_crays_gpu_transport_layer_is_linked():
    os.makedirs("cray/gtl/lib")
    Path("main.c").write_text("int main() { return 0; }\n")
    subprocess.run(["cc", "-shared", "main.c", "-o", "cray/gtl/lib/libmpi_gtl_hsa.so"], check=True)
    project_with("add_library(mpi INTERFACE)\nrankine_link_cray_gtl(mpi)\n"
                 "add_executable(p main.c)\ntarget_link_libraries(p -Wl,--as-needed mpi)")
    assert configure(CRAY_MPICH_ROOTDIR=str(Path("cray").absolute())).returncode == 0
    subprocess.run([CMAKE, "--build", "build"], check=True)
    assert "libmpi_gtl_hsa" in subprocess.check_output(["ldd", "build/p"], text=True)


@pytest.mark.parametrize("setting", ["ON", "OFF"])
def test_a_kokkos_with_hip_malloc_async_is_refused(setting):
    project_with(f"set(Kokkos_ENABLE_IMPL_HIP_MALLOC_ASYNC {setting})\n"
                 "rankine_refuse_unsafe_kokkos()")
    assert ("MALLOC_ASYNC=OFF" in configure().stderr) == (setting == "ON")


@pytest.mark.parametrize("left", [[], ["deck.yaml"], ["deck.yaml", "history.csv", "sod_0000.hdf"],
                                  ["deck.yaml", "history.csv", "checkpoint_10.h5"]])
def test_the_slurm_script_goes_on_after_any_kill(left):
    script = re.search(r"```sh\n(#!/bin/bash\n#SBATCH.*?)```", (ROOT / "docs/amd.md").read_text(),
                       re.S)[1]
    Path("srun").write_text('#!/bin/bash\nwhile [[ $1 == -* ]]; do shift; done\nexec "$@"\n')
    Path("srun").chmod(0o755)
    shutil.copy(SOD, "big.yaml")
    whole = run("sod.yaml", {"checkpoint": {"every_cycles": 10, "keep": 100}})
    os.mkdir("big")
    for name in left:
        shutil.copy(whole.folder / name, "big")
    path = f"{Path.cwd()}:{Path(RANKINE).parent}:{os.environ['PATH']}"
    for _ in range(2):
        subprocess.run(["bash", "-c", script], env={**os.environ, "PATH": path}, check=True)
        assert Run("big")["state_hash"] == whole["state_hash"]


def test_cray_mpichs_header_compiles_and_its_queries_are_safe():
    mock = ROOT / "tests/mocks/cray"
    # The MPI's C wrapper compiles a .cpp file as C++.
    subprocess.run([cached("MPI_C_COMPILER"), "-std=c++20", f"-I{mock}", f"-I{ROOT}/src",
                    "-DOMPI_SKIP_MPICXX", "-DMPICH_SKIP_MPICXX", mock / "query.cpp",
                    ROOT / "src/comm/gpu_awareness.cpp", "-lstdc++", "-o", "query"], check=True)

    def answer(api, kind, **variables):
        env = {name: value for name, value in os.environ.items() if not name.startswith("MPICH_")}
        return subprocess.check_output(["./query", api, str(kind)], env=env | variables,
                                       text=True).strip()

    cuda, hip, failure = 0, 2, -1
    assert [answer("HIP", kind) for kind in (cuda, hip, failure)] == ["no", "yes", "no"]
    assert [answer("CUDA", kind) for kind in (cuda, hip, failure)] == ["yes", "no", "no"]
    assert answer("", hip) == "unknown"
    assert answer("HIP", hip, MPICH_GPU_SUPPORT_ENABLED="0") == "no"
    assert answer("HIP", failure, MPICH_GPU_SUPPORT_ENABLED="1") == "yes"


SPACK = runpy.run_path(str(ROOT / "tests/mocks/spack.py"))
Spec = SPACK["Spec"]


@pytest.fixture
def recipe():
    return SPACK["Recipe"](ROOT / "spack_repo/rankine/packages/rankine/package.py")


def test_the_spack_recipe_hides_nothing_of_spacks(recipe):
    own = {name for name in vars(recipe.package) if not name.startswith("__")}
    assert "cmake_args" in own and own.isdisjoint(vars(SPACK["PackageBase"]))


@pytest.mark.parametrize("variants, hip, kokkos, allowed", [
    ("", "6.4.3", "4.7.04", True), ("", "6.4.3", "5.0.0", False), ("", "6.4.3", "5.1.1", False),
    ("", "7.0.2", "5.1.1", True), ("+openmp", "7.0.2", "5.1.1", False),
    ("+openmp", "7.1.0", "5.1.1", True)])
def test_spack_picks_only_what_builds_with_rocm(recipe, variants, hip, kokkos, allowed):
    spec = Spec(f"+rocm amdgpu_target=gfx90a {variants}", hip=hip, kokkos=kokkos)
    assert recipe.allows(spec) == allowed


@pytest.mark.parametrize("variants, needs, arguments", [
    ("+openmp precision=single", {"kokkos+openmp", "kokkos~rocm"},
     {"-DRANKINE_SINGLE_PRECISION=ON"}),
    ("+cuda cuda_arch=90", {"kokkos+cuda+wrapper cuda_arch=90"},
     {"-DCMAKE_CXX_COMPILER=nvcc_wrapper"}),
    ("+rocm amdgpu_target=gfx942", {"kokkos~apu", "kokkos~openmp"},
     {"-DCMAKE_CXX_COMPILER=hipcc", "-DGPU_TARGETS=gfx942"}),
    ("+rocm+apu amdgpu_target=gfx942", {"kokkos+apu", "kokkos+rocm amdgpu_target=gfx942"},
     {"-DRANKINE_SINGLE_PRECISION=OFF"})])
def test_spacks_variants_reach_kokkos_and_cmake(recipe, variants, needs, arguments):
    spec = Spec(variants)
    assert needs <= set(recipe.applying("depends_on", spec))
    assert arguments <= set(recipe.package(spec).cmake_args())
    assert ("apu" in recipe.applying("variant", spec)) == spec.satisfies("+rocm")


def hip_script(files, *arguments):
    """Runs scripts/test-hip on a system of these files, with programs that only say they ran."""
    programs = {f"bin/{name}": f'#!/bin/sh\necho "{name}:$ROCR_VISIBLE_DEVICES:$RANKINE_EMULATOR"\n'
                f"exit {int(name != 'ctest')}\n"
                for name in ("ctest", "apt-get", "dpkg-query", "sudo", "cmake")}
    for name, text in (files | programs).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
        Path(name).chmod(0o755)
    env = {"PATH": f"{Path.cwd()}/bin:{os.environ['PATH']}", "RANKINE_MOCK_SYSTEM": str(Path.cwd())}
    return subprocess.run([ROOT / "scripts/test-hip", *arguments], env=env, capture_output=True,
                          text=True)


@pytest.mark.parametrize("versions, target, used", [
    ([], "gfx90a", ""), ([110000], "gfx90a", ""), ([90010, 90010], "gfx90a", "0,1"),
    ([100306, 110000], "gfx1100", "1"), ([90402], "gfx942:xnack+", "0")])
def test_the_hip_script_uses_only_gpus_that_suit_the_build(versions, target, used):
    files = {f"sys/class/kfd/kfd/topology/nodes/{n}/properties": f"gfx_target_version {version}\n"
             for n, version in enumerate([0, *versions])}
    files |= {"dev/kfd": "", "hip/lib/librankine_emulator.so": "", "hip/compile_commands.json":
              json.dumps([{"command": f"hipcc --offload-arch={target} -c a.cpp"}])}
    _, visible, emulator = hip_script(files, "hip").stdout.strip().split(":")
    assert visible == used and bool(emulator) == (not used)


@pytest.mark.parametrize("release", ['ID=ubuntu\nID_LIKE=debian\nVERSION_ID="22.04"\n',
                                     'ID=debian\nVERSION_ID="13"\n'])
def test_the_hip_script_installs_nothing_on_another_system(release):
    result = hip_script({"etc/os-release": release})
    assert result.returncode == 1 and "only on Debian 12" in result.stderr
    assert "installing" not in result.stderr and result.stdout == ""


def test_a_kokkos_tool_is_loaded_by_todays_variable():
    tool = {"KOKKOS_TOOLS_LIBS": str(BUILD / "tests/libmock_kokkos_tool.so")}
    log = run("sod.yaml", PART, env=tool).result.stdout
    assert "region /sod/setup\n" in log and "region /sod/loop/cycle/boundary::nodes\n" in log
    log = rankine("bench", "--case=blast", "--cells=32768", "--repeats=1", env=tool).stdout
    assert log.count("region /blast/loop/cycle\n") == 199


@pytest.mark.parametrize("cells, motion, ranks", [
    ([600, 600, 600], "lagrangian", 1), ([600, 600, 600], "eulerian", 2),
    ([600, 600, 600], "auto", 2), ([540, 540, 540], "ale", 1), ([10000, 10000, 1], "ale", 2),
    ([15000, 15000], "eulerian", 1)])
def test_the_remaps_longest_array_fits_the_indices_of_a_rank(cells, motion, ranks):
    """It has four entries for each edge, so 600³ cells, or one layer of 10⁸, pass 2³¹ or nearly."""
    box = {"cells": cells, "min": [0] * len(cells), "max": [1] * len(cells)}
    report = rankine("check", write_deck(gas_in({"box": box, "motion": motion}))).stdout
    assert re.findall(r"at least (\d+)", report) == ([str(ranks)] if ranks > 1 else [])
