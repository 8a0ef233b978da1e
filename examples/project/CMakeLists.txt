# An ordinary CMake project. Configure it with -DCMAKE_Fortran_COMPILER=hpfc.
cmake_minimum_required(VERSION 3.20)
project(rod Fortran)
add_executable(prog main.f90 rod.f90)
