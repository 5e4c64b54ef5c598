target_sources(circlet PRIVATE
    graphml_writer.cpp
    line_writer.cpp
    table_writer.cpp
    text_buffer.cpp
)
