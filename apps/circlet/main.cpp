#include "program.hpp"

int main(int argc, char** argv) {
    return circlet::app::announce(circlet::app::run({argv + 1, argv + argc}));
}
