// What the command takes for its input, and what it leaves alone.

#include <boost/test/unit_test.hpp>

#include "command/program_run.hpp"

namespace circlet::test {
namespace {

/// A folder `t` of circles and ties, and what each clusters to before anything else is in it.
struct input_folder : program_fixture {
    input_folder() {
        write("t/clubs.csv", "member,circle\na,x\nb,x\nc,x\nc,y\nd,y\ne,z\nf,z\n");
        write("t/ties.edges", "a b\nb c\nc a\nc d\nd e\ne f\nf d\n");
        write("found.tsv", detected = succeed({"detect", "t"}).out);
        clustered = succeed({"cluster", "t"}).out;
    }

    void write_into_folder(words command, const std::string& option, const words& names) {
        command.insert(command.end(), {option, ""});
        for (const std::string& name : names) {
            command.back() = "t/" + name;
            BOOST_TEST(run(command).status == 0, name);
            written.push_back(name);
        }
    }

    /// Each file must have been skipped with the note, by either command.
    void check_all_are_skipped() const {
        BOOST_TEST(succeed({"detect", "t"}).out == detected);
        std::string notes = repeatable_summary();
        BOOST_TEST(succeed({"cluster", "t"}).out == clustered);
        notes += repeatable_summary();
        for (const std::string& name : written)
            BOOST_TEST(holds(notes, name + ": skipped, since circlet wrote it"), name);
    }

    std::string detected;
    std::string clustered;
    words written;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(inputs, input_folder)

BOOST_AUTO_TEST_CASE(results_in_an_input_folder_are_skipped) {
    write_into_folder({"detect", "t"}, "-o", {"p.tsv", "p.csv", "p.json", "p.graphml"});
    write_into_folder({"induce", "t"}, "-o", {"e.tsv", "e.csv", "e.json", "e.graphml"});
    write_into_folder({"induce", "t", "--top", "2"}, "-o", {"top.tsv", "top.json"});
    write_into_folder({"cluster", "t"}, "-o", {"c.graphml"});
    check_all_are_skipped();
}

BOOST_AUTO_TEST_CASE(figures_in_an_input_folder_are_skipped) {
    write_into_folder({"detect", "t"}, "--explain", {"why.tsv", "why.csv", "why.json"});
    write_into_folder({"detect", "t"}, "--summary", {"summary.json"});
    write_into_folder({"sweep", "t"}, "-o", {"sweep.csv", "sweep.json"});
    write_into_folder({"evaluate", "found.tsv", "--graph", "t"}, "-o", {"q.tsv", "q.json"});
    check_all_are_skipped();
}

BOOST_AUTO_TEST_CASE(an_empty_input_is_an_error_and_leaves_the_earlier_result) {
    for (const char* text : {"", "\n\n", "# nothing\n"}) {
        write("export.csv", text);
        for (const char* command : {"detect", "cluster", "induce"}) {
            check_fails({command, "export.csv", "-o", "found.tsv"}, 1, {"export.csv", "empty"});
            BOOST_TEST(read("found.tsv") == detected);
        }
    }
    check_fails({"detect", "-", "-o", "found.tsv"}, 1, {"standard input", "empty"});
    BOOST_TEST(read("found.tsv") == detected);
}

BOOST_AUTO_TEST_CASE(a_column_of_strengths_decides_the_communities) {
    write("plays.csv",
          "user,item,plays\na,jazz,90\na,rock,1\nb,jazz,80\nb,rock,1\nc,jazz,1\nc,rock,70\n"
          "d,jazz,1\nd,rock,90\n");
    const program_run plain = succeed({"detect", "plays.csv"});
    BOOST_TEST(groups_of(plain.out) == "a b c d");
    BOOST_TEST(holds(plain.err, "--columns weight=plays"));
    BOOST_TEST(groups_of(succeed({"detect", "plays.csv", "--columns", "weight=plays"}).out) ==
               "a b|c d");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
