#include "frame/heap.hpp"
#include "program.hpp"

int main(int argc, char** argv) {
    circlet::app::prepare_heap();
    return circlet::app::announce(circlet::app::run({argv + 1, argv + argc}));
}
