#include "io/read/circles/circle_exchange.hpp"

#include "io/read/shape/recognition.hpp"

namespace circlet::detail {

bool read_exchanged_circles(input_file& file, file_format format, circle_collector& circles) {
    switch (format) {
        case file_format::gmt:
            read_gmt(file, circles);
            return true;
        case file_format::vcard:
            read_vcards(file, circles);
            return true;
        case file_format::matrix_market:
            return read_matrix_market(file, circles);
        case file_format::pajek:
            return read_pajek(file, circles);
        case file_format::konect:
            return read_konect(file, circles);
        default:
            refuse_format(file, format, membership_table);
    }
}

}  // namespace circlet::detail
