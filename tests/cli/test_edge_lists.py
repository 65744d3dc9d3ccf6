"""Edge lists as people and programs save them."""

import pytest
from programs import cli, report

ROWS = [("1", "20", "0.5"), ("20", "3", "0.75"), ("4000", "5", "0.25"), ("5", "6", "1")]
GROUPS = "node,component\n1,1\n3,1\n20,1\n5,2\n6,2\n4000,3\n"


def rows(pattern):
    return "".join(
        pattern.format(a=a, b=b, s=s, c=s.replace(".", ","), i=i, A=float(a), B=float(b))
        for i, (a, b, s) in enumerate(ROWS)
    )


PLAIN = rows("{a},{b},{s}\n")
SAME = {
    "no header": PLAIN,
    "no last line end": PLAIN.strip(),
    "byte-order mark": "\ufeff" + PLAIN,
    "CR LF": "src,dst,score\r\n" + rows("{a},{b},{s}\r\n"),
    "CR": "src,dst,score\r" + rows("{a},{b},{s}\r"),
    "tabs": rows("{a}\t{b}\t{s}\n"),
    "aligned": rows("  {a:>6} \t{b:>6}  {s} \n"),
    "blanks after commas": rows("{a}, {b},\t{s}\n"),
    "semicolons, decimal commas": "Von;Nach;Güte\n" + rows("{a};{b};{c}\n"),
    "spaces, decimal commas": rows("{a} {b} {c}\n"),
    "quoted decimal commas": rows('{a},{b},"{c}"\n'),
    "all quoted": '"a","b","c"\n' + rows('"{a}","{b}","{s}"\n'),
    "title": "Event 12, run 5\n\nExported,2024\nfirst,second,third\n" + PLAIN,
    "title with a comma": "Edges, final\n" + PLAIN,
    "title of numbers": "2024 results\nsource target score\n" + rows("{a} {b} {s}\n"),
    "names of two words": "source node target node score\n" + rows("{a} {b} {s}\n"),
    "separator line": "sep=;\n" + rows("{a};{b};{s}\n"),
    "comments and empty rows": "% made today\n" + rows("{a},{b},{s} # edge {i}\n\n # 7,8\n,,\n  \n"),
    "separator at the end": rows("{a},{b},{s},\n"),
    "more columns": "a,b,c,d,e\n" + rows('{a},{b},{s},"x, ""y""",{i}\n'),
    "index": ",a,b,c\n" + rows("{i},{a},{b},{s}\n"),
    "named columns": "Weight,ID,Target,Source \n" + rows("{s},{i},{b},{a}\n"),
    "score after named ends": "edge,from,to,p\n" + rows("e{i},{a},{b},{s}\n"),
    "numpy.savetxt": "# a b c\n" + rows("{A:.18e} {B:.18e} {s}\n"),
    "ids with a point": rows("{A},{B},{s}\n"),
    "Matrix Market": "%%MatrixMarket matrix coordinate real general\n9000 9000 4\n" + rows("{a} {b} {s}\n"),
    "gaps": "1,5,\n" + PLAIN + "3,6,NA\n3,5,nan\n3,4000,-inf\n",
}


@pytest.mark.parametrize("form", SAME)
def test_each_form_gives_the_same_groups(tmp_path, form):
    (tmp_path / "edges.csv").write_bytes(SAME[form].encode())
    result = report("graph", tmp_path / "edges.csv", "--min-score", 0.5, "-o", tmp_path / "groups.csv")
    assert (result["nodes"], result["edges"]) == (6, 3)
    assert (tmp_path / "groups.csv").read_text() == GROUPS


def test_a_third_column_of_words_is_no_score(tmp_path):
    (tmp_path / "edges.csv").write_text("from,to,kind\n" + rows("{a},{b},binds\n"))
    result = report("graph", tmp_path / "edges.csv")
    assert (result["edges"], result["scored"]) == (4, False)


def refusal(path, text):
    path.write_bytes(text.encode())
    run = cli("graph", path)
    assert (run.returncode, run.stdout) == (1, "")
    return run.stderr.removeprefix(f"blobscope-cli: {path}: ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n\n3,x\n", "line 4: the target 'x' is not a whole number"),
        ("1,x,0.5\n" + PLAIN, "line 1: the target 'x'"),
        ("x1,2,0.5\n" + PLAIN, "line 1: the source 'x1'"),
        ("7 8 0.5\n" + PLAIN, "line 1: '7 8 0.5' has 1 cell instead of 2"),
        ("7\n" + PLAIN, "line 1: '7' has 1 cell instead of 2"),
        ("a,b\nAnn,Bob\n1,2\n", "line 2: the source 'Ann'"),
        ("Ann,Bob\nBob,Cy\n", "line 2: the source 'Bob'"),
        (PLAIN + "#N/A,2,0.5\n", "line 5: the source '#N/A'"),
        (PLAIN + "1,2,#DIV/0!\n", "line 5: the score '#DIV/0!' is not a number"),
        (PLAIN + ",2,0.5\n", "line 5: the source is missing"),
        (PLAIN + "1,2", "line 5: '1,2' has 2 cells instead of 3"),
        (PLAIN + "1.5,2,1\n", "line 5: the source '1.5' is not a whole number"),
        (PLAIN + '1,2,"0.5\n', "line 5: a quote is not closed"),
        (PLAIN + "1,\x1b[2J,1\n", r"line 5: the target '\x1b[2J'"),
        ('"a" "b"\n"1" 7 8\n', """line 2: '"1" 7 8' has 3 cells instead of 2"""),
        ("src,dst,p\n1,2,0,5\n", "line 2: '1,2,0,5' has 4 cells instead of 3; with decimal commas"),
        ("1,2,0,5\n", "line 1: '0,5' may be one number or two"),
        ("1;2;1.250\n2;3;0,5\n", "line 2 has a number with a comma, and line 1 one with a point"),
        ("1\t2\t7\n2\t3\t1,250\n", "line 2: the comma in a number may mark decimals or thousands"),
        ("4.000;2\n", "line 1: the source '4.000' may have a thousands separator"),
        ("1.23457E+15,2\n", "line 1: the source '1.23457E+15' may have been rounded"),
        (f"1,{2**64}\n", f"line 1: the target '{2**64}' does not fit in 64 bits"),
        (f"1,-2\n1,{2**63}\n", "line 1 has a negative id, and line 2 one above"),
        ("score,a,b\n1,2,3\n", "line 1: 'score' is column 1"),
        ("id,source,other\n1,2,3\n", "line 1: 'source' is column 2"),
        ("1\0,\0002\0\n\0", "this is not a table in UTF-8"),
    ],
)
def test_bad_and_doubtful_rows_are_named(tmp_path, text, message):
    assert refusal(tmp_path / "edges.csv", text).startswith(message)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_counted_through_a_long_file(tmp_path, end):
    path = tmp_path / "edges.csv"
    lines = [f"{index},{index + 1}" if index % 1000 else "" for index in range(200_000)]
    # Each shift puts other letters at the seams between the threads' pieces.
    for shift in range(16):
        path.write_bytes(end.join(["0" * shift + "1,2", *lines]).encode())
        result = report("graph", path)
        assert (result["nodes"], result["edges"], result["components"]) == (200_000, 199_801, 200)
    lines[99_998] = lines[180_001] = "1,x"
    assert refusal(path, end.join(lines)).startswith("line 99999: ")


def test_an_endless_line_is_refused(tmp_path):
    assert refusal(tmp_path / "a.csv", "1,2\n" + "1" * 3_000_000).startswith("a line is longer than")
    assert refusal(tmp_path / "b.csv", "x" * 3_000_000).startswith("no row of numbers")
