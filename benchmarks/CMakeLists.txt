add_executable(rankine_micro micro.cpp)
target_link_libraries(rankine_micro PRIVATE rankine::comm)
