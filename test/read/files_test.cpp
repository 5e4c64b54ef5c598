#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "read/reading.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

const packed_files ego_files{{"d/a.circles", "x\t1\t2\n"}, {"d/a.edges", "1 2\n"},
                             {"d/a.feat", "1 0\n"},        {"d/README.txt", "\xFF"},
                             {"d/._a.circles", "\xFF"},    {"__MACOSX/d/a.circles", "\xFF"},
                             {"d/e/b.circles", "x\t3\n"}};

/// Puts a file in place of standard input.
class redirected_input {
public:
    explicit redirected_input(const std::filesystem::path& file) : saved_(::dup(STDIN_FILENO)) {
        const int opened = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
        ::dup2(opened, STDIN_FILENO);
        ::close(opened);
    }
    redirected_input(const redirected_input&) = delete;
    redirected_input& operator=(const redirected_input&) = delete;
    ~redirected_input() {
        ::dup2(saved_, STDIN_FILENO);
        ::close(saved_);
    }

private:
    int saved_;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(files, reading)

BOOST_AUTO_TEST_CASE(folders_and_archives_give_only_the_files_that_are_wanted) {
    for (const auto& [name, content] : ego_files) write("folder/" + name, content);
    for (const auto& input : {path("folder"), write("a.tar", packed(packing::tar, ego_files)),
                              write("a.tgz", packed(packing::tar_gzip, ego_files)),
                              write("no-suffix", packed(packing::zip, ego_files))}) {
        BOOST_TEST(shown(read_circles(input, noting())) == "a/x:1|2 b/x:3");
        BOOST_TEST(shown(read_compact_graph(input, noting())) == "1-2");
    }
    BOOST_TEST(notes.empty());
}

BOOST_AUTO_TEST_CASE(gzip_may_be_inside_an_archive_padded_or_in_parts) {
    const std::string part = packed(packing::gzip, {{"", "x\t1\n"}});
    BOOST_TEST(circles("a.zip", packed(packing::zip, {{"o.circles.gz", part}})) == "o/x:1");
    BOOST_TEST(circles("o.circles.gz", part + packed(packing::gzip, {{"", "y\t2\n"}}) +
                                           std::string(9, '\0')) == "o/x:1 o/y:2");
}

BOOST_AUTO_TEST_CASE(standard_input_is_known_by_its_content) {
    const redirected_input input(write("in", packed(packing::tar_gzip, ego_files)));
    BOOST_TEST(shown(read_circles("-")) == "a/x:1|2 b/x:3");
}

BOOST_AUTO_TEST_CASE(a_file_of_unknown_kind_is_read_only_if_there_is_nothing_else) {
    write("d/notes.txt", "some words\n");
    BOOST_TEST(shown(read_compact_graph(path("d"), noting())) == "some-words");
    write("d/a.edges", "1 2\n");
    BOOST_TEST(shown(read_compact_graph(path("d"), noting())) == "1-2");
    BOOST_TEST(notes.starts_with(path("d/notes.txt").native() + ": skipped"));
}

BOOST_AUTO_TEST_CASE(tables_in_one_folder_are_told_apart_by_their_headers) {
    write("d/clubs.csv", "member,circle\n1,a\n");
    write("d/ties.csv", "source,target\n1,2\n");
    write("d/result.tsv", "member\tcommunity\n1\t0\n");
    write("d/summary.json", "{\n  \"version\": 1}");
    std::vector<std::filesystem::path> used;
    BOOST_TEST(shown(read_circles(
                   path("d"), {.used = [&](const auto& file) { used.push_back(file); }})) == "a:1");
    BOOST_TEST(used == std::vector{path("d/clubs.csv")});
    BOOST_TEST(shown(read_compact_graph(path("d"))) == "1-2");
    CHECK_REFUSED(read_cascades(path("d")), "no file in it holds cascades");
}

BOOST_AUTO_TEST_CASE(what_circlet_wrote_is_read_from_a_folder_only_if_it_is_all_there_is) {
    write("d/e.tsv", "source\ttarget\tweight\n1\t2\t0.5\n1\t3\t1\n");
    write("d/bins.csv", "from,to,edges\n0,0.5,7\n");
    write("d/why.tsv", "community\tsize\tcircles\n0\t2\tx\n");
    write("d/page.html", "<!DOCTYPE html>\n<html>\n");
    BOOST_TEST(shown(read_compact_graph(path("d"))) == "1-2=0.5 1-3");
    write("d/ties.tsv", "from\tto\tweight\n9\t8\t2\n");
    BOOST_TEST(shown(read_compact_graph(path("d"), noting())) == "8-9=2");
    BOOST_TEST(notes.find("e.tsv: skipped, since circlet wrote it") != std::string::npos);
    BOOST_TEST(shown(read_compact_graph({path("d"), path("d/e.tsv")})) == "1-2=0.5 1-3 8-9=2");
}

BOOST_AUTO_TEST_CASE(a_users_file_is_never_dropped_for_looking_like_an_output) {
    write("m/jan.csv", "source,target,weight\nb,a,1\n");
    write("m/feb.csv", "source,target,weight\nc,d,2\nd,e,1\n");
    CHECK_REFUSED(read_compact_graph(path("m")), "feb.csv", "name the files");
    write("m/feb.csv", "source,target,weight\nc,d,0.5\nd,e,1.5\n");
    CHECK_REFUSED(read_compact_graph(path("m")), "feb.csv", "name the files");

    write("k/in.csv", "member,community\nAnn,Choir\nBo,Choir\n");
    write("k/out.tsv", "member\tcommunity\nAnn\t0\nBo\t0\n");
    BOOST_TEST(shown(read_circles(path("k"))) == "Choir:Ann|Bo");

    write("v/g.csv", "source,target,weight\na,b,0.5\n");
    write("v/o.json", "{\"edges\":[\n{\"source\":\"x\",\"target\":\"y\",\"weight\":1}\n]}\n");
    BOOST_TEST(shown(read_compact_graph(path("v"))) == "a-b=0.5");
}

BOOST_AUTO_TEST_CASE(an_empty_input_is_refused) {
    for (const char* text : {"", "\n \n", "member,circle\n"})
        CHECK_REFUSED(circles("t.csv", text), "t.csv", "empty");
    CHECK_REFUSED(graph("g.edges", "# nothing\n"), "g.edges", "empty");
    CHECK_REFUSED(communities("p.txt", ""), "p.txt", "empty");
    CHECK_REFUSED(cascades("c.csv", "cascade,member,time\n"), "c.csv", "empty");
    const auto full = write("a.circles", "x\t1\n");
    CHECK_REFUSED(read_circles({full, write("t.csv", "")}), "t.csv", "empty");
    BOOST_TEST(shown(read_circles({full, write("b.circles", "")})) == "a/x:1");
}

BOOST_AUTO_TEST_CASE(a_file_that_cannot_be_read_is_named) {
    CHECK_REFUSED(read_circles(path("absent")), "absent", "No such file");
    write("d/a.circles", "x\t1\n");
    std::filesystem::create_symlink("nowhere", path("d/b.circles"));
    CHECK_REFUSED(read_circles(path("d")), "b.circles", "cannot be read");
    CHECK_REFUSED(circles("a.zip", packed(packing::zip, {{"d/o.circles", "x\n\xFF"}})),
                  "a.zip/d/o.circles:2");
    CHECK_REFUSED(circles("a.xls", "PK"), "CSV");
}

BOOST_AUTO_TEST_CASE(a_format_that_is_not_read_is_named) {
    CHECK_REFUSED(circles("t", std::string_view("PAR1\x15\0\xFF", 7)), "Parquet");
    CHECK_REFUSED(circles("t", std::string_view("\xFF\xFE"
                                                "a\0\n\0",
                                                6)),
                  "-f UTF-16 -t");
    CHECK_REFUSED(graph("g", "nodedef>name VARCHAR,label VARCHAR\na,A\n"), "GDF");
    CHECK_REFUSED(graph("g", "graph G {\na -- b\n}\n"), "DOT");
    CHECK_REFUSED(graph("g", "<?xml version=\"1.0\"?>\n<gexf/>\n"), "GEXF");
}

BOOST_AUTO_TEST_CASE(an_archive_cut_off_anywhere_is_refused_or_has_lost_nothing) {
    const packed_files two{{"a.circles", "x\t1\t2\n"}, {"b.circles", "x\t3\n"}};
    for (const packing kind : {packing::tar, packing::tar_gzip, packing::zip}) {
        const std::string whole = packed(kind, two);
        std::size_t refusals = 0;
        for (std::size_t size = 1; size < whole.size();
             size += kind == packing::tar ? 31 + size % 2 : 1) {
            try {
                BOOST_TEST(circles("cut", whole.substr(0, size)) == "a/x:1|2 b/x:3");
            } catch (const input_error&) {
                ++refusals;
            }
        }
        BOOST_TEST(refusals > 20U);
    }
    CHECK_REFUSED(circles("cut", packed(packing::tar, two).substr(0, 1024)), "cut off");
    const std::string zip = packed(packing::zip, two);
    CHECK_REFUSED(circles("cut", zip.substr(0, zip.rfind("PK\5\6") + 21)), "cut off");
}

BOOST_AUTO_TEST_CASE(a_fault_late_in_a_large_gzip_file_is_found_for_any_threads) {
    detail::random_stream random(5);
    std::string text;
    while (text.size() < 1500000) text += std::to_string(random.below(99)) + " 1\n";
    std::string bytes = packed(packing::gzip, {{"", text}});
    bytes[bytes.size() - 6] ^= 1;  // in the checksum
    for (const unsigned threads : {1U, 4U}) {
        CHECK_REFUSED(graph("g.gz", bytes, {.threads = threads}), "g.gz", "damaged");
        CHECK_REFUSED(graph("g.gz", bytes.substr(0, bytes.size() - 999), {.threads = threads}),
                      "cut off");
    }
}

BOOST_AUTO_TEST_CASE(a_file_that_expands_out_of_all_proportion_is_refused) {
    // Ten gigabytes from ten megabytes.
    const std::string megabyte = packed(packing::gzip, {{"", std::string(1U << 20U, 'x')}});
    std::string bomb;
    for (int part = 0; part < 10000; ++part) bomb += megabyte;
    CHECK_REFUSED_AS(limit_error, graph("bomb.gz", bomb), "bomb.gz", "200 times");
}

BOOST_AUTO_TEST_CASE(a_request_to_stop_cancels_reading) {
    const std::stop_source source;
    source.request_stop();
    BOOST_CHECK_THROW(graph("g", "1 2\n", {.stop = source.get_token()}), cancelled);
}

BOOST_AUTO_TEST_CASE(a_line_break_in_a_name_does_not_break_the_message) {
    const auto is_one_line = [](const input_error& fault) {
        return std::string_view(fault.what()).find("a\\x0ab.circles:1:") != std::string_view::npos;
    };
    BOOST_CHECK_EXCEPTION(static_cast<void>(read_circles(write("a\nb.circles", "c\t\xFF\n"))),
                          input_error, is_one_line);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
