# mxcompat build-lib -o kit
# cmake -S examples/cpp_classifier -B build/classifier -D CMAKE_PREFIX_PATH="$PWD/kit"
# cmake --build build/classifier && build/classifier/classifier build/rings
cmake_minimum_required(VERSION 3.10)
project(classifier CXX)

find_package(mxnet 1.9 REQUIRED)

add_executable(classifier classifier.cpp)
target_link_libraries(classifier PRIVATE mxnet::mxnet)
