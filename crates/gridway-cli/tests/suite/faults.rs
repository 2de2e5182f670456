//! Closed pipes, full disks, interrupts and little memory.

use crate::support::Shell;

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let shell = Shell::new().with("q", "1,1,9,19\n".repeat(20_000));
    shell.out("gridway generate empty --size 2x40000 --format maze -o m");
    let commands = [
        "generate empty --size 900",
        "maze m",
        "path m --format json",
        "field m",
        "batch examples/maps/maze.txt q",
    ];
    for command in commands {
        let ran = shell.run(&format!("{{ gridway {command}; echo $? >&2; }} | head -c 1"));
        assert_eq!(ran.err, "0\n", "{command}");
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    let shell = Shell::new().with("m.csv", "0,0,0\n");
    shell.refuses("gridway field m.csv --from 0,0 -o ./m.csv", "is an input");
    shell.refuses(
        "gridway field examples/maps/office.yaml --from 5,5 -o examples/maps/office.png",
        "is an input",
    );
    #[cfg(target_os = "linux")]
    shell.refuses("gridway field - --from 0,0 -o m.csv < m.csv", "is an input");
    assert_eq!(shell.out("cat m.csv"), "0,0,0\n");
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    #[test]
    fn a_full_disk_is_an_error_and_leaves_no_file() {
        let shell = Shell::new().with("out", "old");
        for command in
            ["path examples/maps/maze.txt", "maze examples/maps/cases.txt", "completions zsh"]
        {
            shell.refuses(&format!("gridway {command} > /dev/full"), "No space left");
        }
        // A limit on file size fails the write or, if its signal is not ignored, kills the program.
        shell.refuses(
            "trap '' XFSZ; ulimit -f 8; gridway generate empty --size 900 -o out",
            "cannot write out",
        );
        assert_ne!(
            shell.run("ulimit -f 8 ; ulimit -c 0; gridway generate empty --size 900 -o out").status,
            0
        );
        assert_eq!(shell.out("ls -A; cat out"), "examples\nout\nold");
    }

    #[test]
    fn a_huge_claim_is_refused_in_little_memory() {
        let mut picture = b"P4 16000 16000 ".to_vec();
        picture.resize(40_000, 0);
        let files = [
            b"32768 32768\n0 0\n".to_vec(),
            b"1073741824 1\n0\n".to_vec(),
            b"type octile\nheight 32768\nwidth 32768\nmap\n.\n".to_vec(),
            b"ncols 32768\nnrows 32768\nxllcorner 0\nyllcorner 0\ncellsize 1\n1\n".to_vec(),
            picture,
        ];
        for file in files {
            let shell = Shell::new().with("m", file);
            shell.refuses("ulimit -v 262144; gridway path m --from 0,0 --to 0,0", "error: ");
        }
        let field = "ulimit -v 262144; gridway field - --from 0,0 -o f.npy";
        let picture = "printf 'P4 6000 6000 '; head -c 4500000 /dev/zero";
        Shell::new().refuses(&format!("({picture}) | ({field})"), "out of memory");
    }

    #[test]
    fn threads_that_cannot_start_are_an_error() {
        for command in [
            "field examples/maps/maze.txt -o f.tif",
            "generate empty -o m --scenario s",
            "bench examples/maps/rooms.map examples/maps/rooms.scen --prepare",
            "index examples/maps/rooms.map -o i",
        ] {
            // Each of these threads asks for a stack that is larger than the cap.
            let script = format!("ulimit -v 262144; RUST_MIN_STACK=999999999 gridway {command}");
            Shell::new().refuses(&script, "cannot start the threads");
        }
    }

    #[test]
    fn the_library_does_without_threads_that_cannot_start() {
        let (shell, path) = (Shell::new(), "gridway path t.gwi --from 0,0 --to 69,69");
        shell.out("gridway generate terrain --size 70 | gridway index - --costs -o t.gwi");
        let capped = format!("ulimit -v 262144; RUST_MIN_STACK=999999999 {path}");
        assert_eq!(shell.cost(&capped), shell.cost(path));
    }

    #[test]
    fn a_path_far_off_the_globe_is_refused() {
        let map = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1e9\n1 1 1\n";
        let path = "gridway path m --degrees yes --from 0,0 --to 0,2 --format geojson";
        Shell::new().with("m", map).refuses(&format!("ulimit -v 262144; {path}"), "off the globe");
    }

    #[test]
    fn tiles_are_unpacked_a_row_at_a_time() {
        // This zstd frame is 128 KiB of zeros in each four bytes: 128 MiB in all.
        let blocks = format!("{}AgAQAAIAEAADABAA", "AgAQAAIAEAACABAA".repeat(340));
        let map = format!(
            r#"<map width="4096" height="8184" tilewidth="1" tileheight="1"><layer name="walls">
            <data encoding="base64" compression="zstd">KLUv/QA4{blocks}</data></layer></map>"#
        );
        let script = "ulimit -v 131072; gridway path m --from 0,0 --to 0,1";
        assert_eq!(Shell::new().with("m", map).cost(script), 1.0);
    }
}
