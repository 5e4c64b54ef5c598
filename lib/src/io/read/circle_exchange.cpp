#include "io/read/circle_exchange.hpp"

#include "io/read/recognition.hpp"

namespace circlet::detail {

bool read_exchanged_circles(input_file& file, file_format format, circle_collector& circles) {
    switch (format) {
        case file_format::gmt:
            read_gmt(file, circles);
            return true;
        default:
            refuse_format(file, format, membership_table);
    }
}

}  // namespace circlet::detail
