// The commands of the manual that cannot run here as they are written. The first entry whose
// `command` matches holds, and each says `why`. It has one of:
//
//   instead    what to run in its place; "$&" is the text that matched
//   coveredBy  the file that runs it
//
// With `needs`, the command is skipped where that optional program is not installed.
export const exceptions = [
  {
    command: /^(\.ci\/run|scripts\/(test|lint|build)|cmake -S \. -B build && cmake --build build)$/,
    why: "It builds or tests the project, and so starts this test.",
    coveredBy: ".ci/run",
  },
  {
    command: /^scripts\/sanitize$/,
    why: "It builds the project again.",
    coveredBy: ".ci/run",
  },
  {
    command: /^scripts\/fuzz \d+$/,
    why: "Building the fuzzer takes minutes, so only the script's syntax is checked.",
    instead: "sh -n scripts/fuzz",
  },
  {
    command: /^ctest .*/,
    why: "The suite runs those tests anyway, so the command need only find them.",
    instead: "$& --show-only | grep 'Test *#'",
  },
  {
    command: /^sudo apt install /,
    why: "A test must not change the system. apt still resolves the dependencies.",
    instead: "apt-get install --simulate ",
    needs: "apt-get",
  },
  {
    command: /^scripts\/bench( -m| -s \w+)*$/,
    why: "All kernels at full size take minutes.",
    instead: "$& -s check -r 1 jacobi",
  },
  {
    command: /^scripts\/scale( -p \S+)?$/,
    why: "1,024 simulated ranks take minutes.",
    instead: "$& -n 2,4 -s check jacobi",
    needs: "smpirun",
  },
  {
    command: /^(scripts\/scale .*) fourindex\.f$/,
    why: "That program is not in the repository.",
    instead: "$1 -n 4 model.f",
    needs: "smpirun",
  },
  {
    command: /^scripts\/scale -n \S+/,
    why: "Hundreds of simulated ranks are slow.",
    instead: "scripts/scale -n 2,4",
    needs: "smpirun",
  },
  {
    command: /^(scripts\/growth (?:-g \w+ )?)-n \S+/,
    why: "Large programs take minutes.",
    instead: "$1-n 55",
  },
  {
    command: /^scripts\/huge$/,
    why: "Its arrays take 13 GB. The programs must still translate.",
    instead: "for f in tests/size/huge/*.f90; do hpfc --emit-source $f >/dev/null || exit; done",
  },
  {
    command: /^make -f runtime\/Makefile/,
    why: "Optimizing the runtime a second time is slow.",
    instead: "$& OPTIMIZE=-O0",
  },
  {
    command: /^(scripts\/compare-generated .*) \d{2,}$/,
    why: "Thousands of cases take minutes.",
    instead: "$1 2",
  },
  {
    command: /mpiexec -n 4 -host one:2,two:2 /,
    why: "It needs those hosts.",
    coveredBy: "tests/driver/hosts_test.sh",
  },
  {
    command: /^sbatch job\.sh$/,
    why: "It needs a cluster. The script runs with mpiexec in the place of srun.",
    instead: "sed 's/^srun --mpi=pmi2/mpiexec -n 4/' job.sh | sh -e",
  },
  {
    command: /^(srun --mpi=\w+|mpiexec) (?=\.\/a\.out$)/,
    why: "It is the last line of that script, where Slurm gives the rank count.",
    instead: "HPFC_STDIN=input mpiexec -n 4 ",
  },
  {
    command: /^(cmake -S \. -B build-(openmpi|flang) |scripts\/portability)/,
    why: "It needs more packages, and the suite once more takes longer than CI has.",
    coveredBy: "scripts/portability",
  },
  {
    command: /^SEEDS=\d+/,
    why: "A long search takes minutes.",
    instead: "SEEDS=2",
  },
];
