//! `gridway batch`, `bench` and `generate`.

use crate::support::Shell;

#[test]
fn every_query_gets_a_line_in_order() {
    let shell =
        Shell::new().with("m", "..#.\n").with("q", "0,0,0,1\n0,0,0,3\n0,2,0,0\n0,0,0,2\n0,3,0,3\n");
    let csv = "from_row,from_col,to_row,to_col,status,cost\n0,0,0,1,found,1.0\n0,0,0,3,unreachable,\n\
               0,2,0,0,start_blocked,\n0,0,0,2,goal_blocked,\n0,3,0,3,found,0.0\n";
    assert_eq!(shell.out("gridway batch m - < q"), csv);
    let first = r#"{"from": [0, 0], "to": [0, 1], "status": "found", "cost": 1.0, "waypoints": [[0, 0], [0, 1]]}"#;
    assert_eq!(shell.out("gridway batch m q --format jsonl").lines().next(), Some(first));
    let helped = shell.out("gridway batch m q --snap --nearest");
    assert!(helped.contains("0,0,0,3,partial,1.0,\n0,2,0,0,found,1.0,start\n"), "{helped}");
    shell.refuses("gridway batch - - < m", "both");
    shell.refuses("echo 0,0,1,0 | gridway batch m -", "line 1: cell (1, 0) is outside the grid");
}

#[test]
fn world_queries_are_x_then_y() {
    let shell = Shell::new().with("q", "500015,4100165,500045,4100165\n");
    let out = shell.out("gridway batch examples/maps/valley.asc q --world");
    assert_eq!(out.lines().nth(1), Some("500015.0,4100165.0,500045.0,4100165.0,found,30.0"));
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let shell = Shell::new();
    shell.out("gridway generate caves --size 40x50 -o m.map --scenario q --queries 5000");
    let on =
        |threads| shell.out(&format!("gridway batch m.map q --format jsonl --threads {threads}"));
    assert_eq!(on(1).lines().count(), 5000);
    assert!(on(1) == on(3));
}

#[test]
fn bench_checks_lengths_under_their_own_rules() {
    let rows = ["0 0 1 1 1.41", "0 0 3 0 0", "2 0 2 1 0", "0 0 0 0 0"]
        .map(|row| format!("0 m 4 2 {row}\n"));
    let good = format!("version 1\n{}", rows.concat());
    let shell = Shell::new()
        .with("m", "..#.\n..#.\n")
        .with("good", &good)
        .with("bad", good.replace("1.41", "1.42"));
    let counts = |arguments| {
        let command = format!("gridway bench m {arguments}");
        let figures = shell.json(&command);
        for key in ["setup_ms", "memory_bytes", "mean_us", "p99_us", "cost_only_us", "all_cells_us"]
        {
            assert!(figures[key].is_number() && figures["engine"].is_string(), "{key}");
        }
        let counts = ["queries", "skipped", "checked", "mismatches"]
            .map(|key| figures[key].as_u64().unwrap());
        (counts, shell.run(&command).status)
    };
    assert_eq!(counts("good --shuffle --passes 2"), ([4, 1, 3, 0], 0));
    assert_eq!(counts("bad --shuffle"), ([4, 1, 3, 1], 1));
    assert_eq!(counts("bad --moves 4"), ([4, 1, 0, 0], 0));
}

#[test]
fn generated_maps_follow_the_seed_and_the_files_ending() {
    let shell = Shell::new();
    let maze = |seed| shell.out(&format!("gridway generate maze --size 9x15 --seed {seed}"));
    assert!(maze(1) == maze(1) && maze(1) != maze(2));
    let solve = |ending| {
        shell.out(&format!("gridway generate maze --size 9x15 -o m.{ending}"));
        shell.out(&format!("gridway path m.{ending} --from 0,0 --to 8,14"))
    };
    assert!(["map", "png", "csv", "npy"].into_iter().all(|ending| solve(ending) == solve("txt")));
    assert!(shell.out("head -c 11 m.map") == "type octile");
    assert!(
        shell
            .out("gridway generate maze --size 9 --format maze | gridway maze")
            .ends_with("(8,8)\n")
    );
    shell.refuses("gridway generate terrain -o t.png", "csv or npy");
    shell.refuses("gridway generate empty --size 40000", "too large");
}

#[test]
fn bench_replays_a_changing_map() {
    let patches = "type patch\npatches 2\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\n\
                   patch 1\nheight 1\nwidth 2\nmap\n..\n";
    let good = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch p\ncommands\n\
                Q 0 0 0 2 0 2\nP 1 0 1 0\nQ 1 0 0 2 0 -1\nP 2 1 0 1\nQ 2 0 0 2 0 4\n";
    let shell = Shell::new()
        .with("p", patches)
        .with("good", good)
        .with("bad", good.replace("-1", "4"))
        .with("outside", good.replace("P 2 1 0 1", "P 2 1 2 1"));
    for (arguments, counts, status) in [
        ("good --passes 2", [3, 2, 3, 0], 0),
        ("p good", [3, 2, 3, 0], 0),
        ("bad", [3, 2, 3, 1], 1),
        ("bad --moves 4", [3, 2, 0, 0], 0),
    ] {
        let command = format!("gridway bench {arguments}");
        let figures = shell.json(&command);
        let found =
            ["queries", "patches", "checked", "mismatches"].map(|key| figures[key].as_u64());
        assert_eq!((found, shell.run(&command).status), (counts.map(Some), status), "{command}");
    }
    for refused in ["outside", "good --shuffle", "good --prepare", "p"] {
        assert_eq!(shell.run(&format!("gridway bench {refused}")).status, 2, "{refused}");
    }
}
