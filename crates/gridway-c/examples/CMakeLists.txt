cmake_minimum_required(VERSION 3.16)
project(gridway_examples C CXX)

find_package(gridway REQUIRED)

add_executable(crowd crowd.c)
target_link_libraries(crowd gridway::static)

add_executable(planner planner.cpp)
target_compile_features(planner PRIVATE cxx_std_17)
target_link_libraries(planner gridway::gridway)
