//! Tables of numbers and lists of queries, as spreadsheets save them.

use gridway::Grid;
use gridway_io::{LoadOptions, Queries};

use crate::support::*;

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let tables = [
        "1,2.5,300\n4,5,inf\n",
        "1, 2.5, 300\n4, 5, NaN\n",
        "1;2,5;300\n4;5;INF\n",
        "1\t2,5\t300\n4\t5\tinf\n",
        "   1   2.5 300\n\t4 5\t inf\n",
        "\"1\",\"2,5\",\"300\"\n\"4\",\"5\",\"inf\"\n",
        "1.0e+00 2.5e0 +3e2\n4 5. inf\n",
        "a,b,c\n1,2.5,300,,\n4,5,NA,,\n,,\n,,\n",
        ",,\nCosts,,\n,,\n1,2.5,300\n4,5,#N/A\n",
        "\"first\n1,2,3\n\"\"name\"\"\",b,c\n1,2.5,300\n4,5,n/a\n",
        "A 12\" map\n1 2.5 300\n4 5 \"inf\"\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1 2.5 300\n\"7\" 4 5 NA\n",
        "| 1 | 2.5 | 300 |\n| 4 | 5 | inf |\n",
        "sep=;\nCosts;;\n1;2.5;300\n4;5;inf\n",
        ",0,1,2\n0,1,2.5,300\n1,4,5,inf\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,2.5,300\n\"2\",4,5,Inf\n",
        "name,a,b,c\nnorth,1,2.5,300\nsouth,4,5,inf\n",
        ",a,b,c\n,1,2.5,300\n,4,5,inf\n",
        "# 2 x 3\n1 2.5 300\n4 5 inf\n",
        "2 3\n1 2.5 300\n4 5 inf\n",
    ];
    for bytes in tables.into_iter().flat_map(savings) {
        let found = costs(&read(&bytes, &with_costs(None)).grid);
        let shown = String::from_utf8_lossy(&bytes);
        assert_eq!(found, [[1.0, 2.5, 300.0], [4.0, 5.0, WALL]], "{shown:?}");
    }
}

#[test]
fn a_table_of_0_and_1_is_a_maze() {
    for text in ["0,0,1,1\n0,0,0,1\n1,1,0,0", "0,1,2,3\n0,0,1,1\n0,0,0,1\n1.0,1.0,0.0,0.0"] {
        assert_eq!(walls(&read(text, &plain()).grid), MAZE);
    }
    assert_eq!(walls(&read("1 1\n0 0\n", &plain()).grid), "##/..");
    assert_eq!(walls(&read("0\n1\n0\n", &plain()).grid), "./#/.");
    // Naming the wall of a maze never makes the other value a cost.
    for (wall, expected) in [(0.0, [WALL, 1.0, 1.0]), (1.0, [1.0, WALL, WALL])] {
        let options = LoadOptions { wall: Some(wall), ..plain() };
        assert_eq!(costs(&read("0,1,1", &options).grid), [expected]);
    }
}

#[test]
fn zero_is_a_wall_or_free_only_when_told() {
    assert_refused(
        "1,2\n0,3\n",
        &with_costs(None),
        "line 2, column 1: the value 0 at row 1, column 0",
    );
    assert_eq!(costs(&read("0,3,9", &with_costs(Some(0.0))).grid), [[WALL, 3.0, 9.0]]);
    assert_eq!(costs(&read("0,3,-1", &with_costs(Some(-1.0))).grid), [[0.0, 3.0, WALL]]);
    assert_eq!(costs(&read("0.1,16777217", &with_costs(None)).grid), [[0.1, 16777217.0]]);
}

#[test]
fn a_bad_table_names_the_place_and_the_cause() {
    assert_refused("0,1,0\n1,5,1\n", &plain(), "line 2, column 2: the value 5");
    assert_refused("3,4\n5,6\n", &plain(), "pass --costs");
    let faults = [
        (
            "h,i\n1,2\n\n3,-4\n",
            "f: line 4, column 2: the value -4 at row 1, column 1 of the grid is a negative",
        ),
        ("1,2,3\n4,x,6\n", "line 2, column 2: \"x\" is not a number (row 1, column 1"),
        ("x,2,3\n4,5,6\n", "line 1, column 1: \"x\" is not a number"),
        ("1,x\n4,5,6\n", "line 1, column 2: \"x\" is not a number"),
        ("a,b,c\nx,2,3\n", "line 2, column 1: \"x\" is not a number"),
        ("1,2,3\n4,,6\n", "line 2, column 2: the value is missing"),
        ("1\t2\t3\n4\t\t6\n", "line 2, column 2: the value is missing"),
        (",5,3\n4,5,6\n", "missing in the first row"),
        (",1,2\n4,5,6\n", "missing in the first row"),
        ("a,b,c\n1,2,\n4,5,\n", "line 2, column 3: the value is missing in a column"),
        ("x,x,x\n4,5,6\n", "line 1, column 1: \"x\" is not a number"),
        ("#REF!,#DIV/0!\n4,5\n", "line 1, column 1: \"#REF!\" is not a number"),
        ("1 2 3\n# 5 6\n7 8 9\n", "line 2, column 1: \"#\" is not a number"),
        (",,\n1,2,3\n", "line 1: this row is empty"),
        ("a,b,c\n,,\n1,2,3\n", "line 2: this row is empty"),
        ("1\t2\n\t\n3\t4\n", "line 2: this row is empty"),
        ("1\n\"\"\n3\n", "line 2: this row is empty"),
        ("1,2,3\n4,5\n", "line 2, column 3: ragged row"),
        ("1,2,3\n4,5,6,7\n", "line 2, column 4: ragged row"),
        ("1\t1,200\n4\t5\n", "line 1, column 2: \"1,200\" is ambiguous"),
        ("1.200;3\n4;5,5\n", "line 2, column 2: \"5,5\" is ambiguous"),
        ("3;1.200\n4;5\n", "line 1, column 2: \"1.200\" is ambiguous"),
        ("3 3\n1 2 3\n4 5 6\n", "line 1: this line promises 3 rows, but 2 follow"),
    ];
    for (text, expected) in faults {
        assert_refused(text, &with_costs(None), expected);
    }
}

#[test]
fn a_row_or_column_is_passed_over_only_if_it_cannot_be_data() {
    let table = |name: &str| fixture_bytes(&format!("table/{name}"));
    let cells = |name| costs(&read(table(name), &with_costs(None)).grid);
    assert_eq!(cells("na-row.csv"), [[WALL; 3], [1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    assert_eq!(cells("row-names.txt"), [[5.0; 3]; 2]);
    assert_refused(table("empty-row.csv"), &with_costs(None), "line 2: this row is empty");
    assert_refused(table("numbered-header.csv"), &with_costs(Some(0.0)), "may be a header");
    assert_eq!(walls(&read("NA,0\n1,0\n", &plain()).grid), "#./#.");
    assert_eq!(walls(&read("id,a,b\n0,0,1\n1,0,0\n2,1,0\n", &plain()).grid), ".#/../#.");
}

#[test]
fn an_option_settles_a_doubtful_header_or_column_of_labels() {
    let size = |text, options| {
        let grid = read(text, &options).grid;
        (grid.rows(), grid.cols())
    };
    let costs = || with_costs(Some(0.0));
    for (text, rows, cols) in [
        ("0,1,2\n5,5,5\n", 2, 3),
        ("1,2,3,4,5,6,7,8\n5,5,5,5,5,5,5,5\n", 2, 8),
        ("2 2\n5 5\n5 5\n", 3, 2),
    ] {
        assert_refused(text, &costs(), "--header yes");
        assert_eq!(size(text, LoadOptions { header: Some(true), ..costs() }), (rows - 1, cols));
        assert_eq!(size(text, LoadOptions { header: Some(false), ..costs() }), (rows, cols));
    }
    for (text, rows) in [
        ("0,5,5\n1,5,5\n2,5,5\n", 3),
        ("V1 V2\n1 5 5\n2 5 5\n", 2),
        ("id,a,b\n1,5,5\n2,5,5\n3,5,5", 3),
    ] {
        assert_refused(text, &costs(), "--row-labels yes");
        assert_eq!(size(text, LoadOptions { row_labels: Some(true), ..costs() }), (rows, 2));
        assert_eq!(size(text, LoadOptions { row_labels: Some(false), ..costs() }), (rows, 3));
    }
    for text in [",5,5\n,5,5\n", "a,b,c\n,5,5\n,5,5\n"] {
        assert_refused(text, &costs(), "the first column is empty");
        assert_eq!(size(text, LoadOptions { row_labels: Some(true), ..costs() }), (2, 2));
    }
    let both = LoadOptions { header: Some(true), row_labels: Some(true), ..costs() };
    assert_eq!(size("Year,2020,2021\nA,1,2\nB,3,4\n", both), (2, 2));
}

#[test]
fn a_query_header_says_which_way_round_the_values_are() {
    let file = fixture("queries/x0-header.csv");
    assert_eq!(gridway_io::load_queries(file).unwrap().pairs, [((0, 2), (1, 0))]);
    let frame = open("esri/small.asc").frame.unwrap();
    let error = gridway_io::load_world_queries(fixture("queries/list.csv"), &frame).unwrap_err();
    assert!(error.to_string().contains("names a cell, but --world takes coordinates"), "{error}");
}

#[test]
fn queries_read_the_same_however_they_are_saved() {
    let lists = [
        "0,1,2,3\n10,0,2,2\n",
        "0 1 2 3\n10  0 2 2\n",
        "From Row;From Col;To Row;To Col\n0;1;2;3\n;;;\n10,0;0;2;2\n",
        "to_col\tto_row\tfrom_col\tfrom_row\n3\t2\t1\t0\n2\t2\t0\t10\n",
        "name,start_x,start_y,goal_x,goal_y,note\n\"a, b\",1,0,3,2,\nc,0,10,2,2,far\n",
        ",from_row,from_col,to_row,to_col\n0,0,1,2,3\n1,10,0,2,2\n",
        "x0,y0,x1,y1\n1,0,3,2\n0,10,2,2\n",
        "x2,y2,x1,y1\n3,2,1,0\n2,2,0,10\n",
        "# r0 c0 r1 c1\n0 1 2 3\n10 0 2 2\n",
        "note,sx,sy,gx,gy\n\"two\nlines\",1,0,3,2\n\"5,5,5,5,5\n\",0,10,2,2\n",
        "version 1\n0\tmy maps/a.map\t4\t11\t1\t0\t3\t2\t4.5\n0\ta.map\t4\t11\t0\t10\t2\t2\t9\n",
        "Version 1.0\n0 a.map 4 11 1 0 3 2 4.5\n0 a.map 4 11 0 10 2 2 9\n",
        "0,a.map,4,11,1,0,3,2,4.5\n0,a.map,4,11,0,10,2,2,9\n",
    ];
    for list in lists {
        for bytes in savings(list) {
            let queries =
                Queries::from_bytes("q", &bytes).unwrap_or_else(|e| panic!("{list:?}: {e}"));
            assert_eq!(queries.pairs, [((0, 1), (2, 3)), ((10, 0), (2, 2))], "{list:?}");
            assert_eq!(queries.lengths, list.contains(".map").then(|| vec![4.5, 9.0]));
        }
    }
    for empty in ["", "from_row,from_col,to_row,to_col\n", "version 1\n"] {
        assert!(Queries::from_bytes("q", empty.as_bytes()).unwrap().pairs.is_empty());
    }
}

#[test]
fn a_bad_query_names_its_line() {
    let grid = Grid::from_fn(3, 4, |_| true).unwrap();
    let faults = [
        ("0,1,2,3\n0,1,2\n", "q: line 2, column 4: ragged row"),
        ("0,1,2,3,4\n", "line 1, column 5: ragged row"),
        ("0,1,x,3\n0,1,2,3\n", "line 1, column 3: \"x\" is not a number"),
        ("a,b,c,d\n0,1,2,3\n", "line 1: the header \"a,b,c,d\" is not understood"),
        ("# xa ya xb yb\n0 1 2 3\n", "is not understood"),
        ("x1;y1;x3;y3\n0,1,2,3\n", "is not understood"),
        ("x0,y0,x1,y1,x2,y2\n0,0,1,1,2,2\n", "\"y1\" and \"y2\" name the same value"),
        ("n,sx,sy,gx,gy\n\"a\nb\",0,0,0,0\nc,0,0,x,0\n", "line 4, column 4"),
        ("0,-1,2,3\n", "line 1, column 2: -1 is not a row or column"),
        ("0,1,2.5,3\n", "line 1, column 3: 2.5 is not a row or column"),
        ("0,1,2,3\n\n0,1,3,3\n", "line 3: cell 3,3 is outside the 3 x 4 grid"),
        ("version 1\n0 a.map 4 3 1 0 3\n", "line 2: expected a bucket"),
        ("version 1\n0 a.map 9 3 1 0 3 2 4\n", "the scenario is for a 3 x 9 map"),
    ];
    for (text, expected) in faults {
        let checked = Queries::from_bytes("q", text.as_bytes()).and_then(|list| list.check(&grid));
        let message = checked.expect_err(text).to_string();
        assert!(message.contains(expected), "{text:?} gave {message:?}");
    }
}
