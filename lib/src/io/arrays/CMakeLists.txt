target_sources(circlet PRIVATE
    columns.cpp
    id_coder.cpp
    sparse_matrix.cpp
)
