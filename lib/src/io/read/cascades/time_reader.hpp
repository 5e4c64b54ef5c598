#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/cascades/cascade_file.hpp"

namespace circlet::detail {

/// The times of one file of cascades. One time alone may not say what it is: `01/02/2024` has its
/// day or its month first, and `20240331` is a date or a number. Each time rules out the readings
/// that do not fit it, and an adoption waits until those that remain agree on its time.
class time_reader {
public:
    time_reader(const input_file& file, cascade_reading& reading)
        : file_(file), reading_(reading) {}

    /// `number` is the value of `text`, if it is one.
    void add(index_type cascade, index_type member, std::string_view text,
             std::optional<double> number, std::size_t line);

    /// Adds the adoptions that waited. Throws `input_error` if they can still be read two ways.
    void finish();

private:
    /// The first three readings are those of `date_order`.
    static constexpr std::size_t as_number = 3;
    using reading_set = std::bitset<4>;

    struct waiting_adoption {
        index_type cascade;
        index_type member;
        std::array<double, 4> times;
    };

    void narrow_to(reading_set fitting, std::string_view text);
    [[nodiscard]] std::optional<double> agreed_time(const waiting_adoption& adoption) const;
    void mention_reading(bool may_be_numbers) const;

    const input_file& file_;
    cascade_reading& reading_;
    reading_set possible_ = 0b1111;
    /// The last time that ruled out a reading.
    std::string decisive_;
    std::vector<waiting_adoption> waiting_;
    std::string first_waiting_;
    std::size_t first_waiting_line_ = 0;
};

}  // namespace circlet::detail
