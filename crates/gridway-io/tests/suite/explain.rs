//! The text and the JSON lines of a search.

use std::collections::HashMap;
use std::io::{self, Write};

use gridway::{AStar, Cell, Grid, Heuristic, Moves, OpenList, Rules};
use gridway_io::Explanation;
use serde_json::{Value, json};

/// Seeded walls and costs, with the corners open.
pub fn terrain(side: usize, seed: u64) -> Grid {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut costs: Vec<f64> = (0..side * side)
        .map(|_| if random.u8(..8) == 0 { f64::INFINITY } else { f64::from(random.u8(1..6)) })
        .collect();
    (costs[0], costs[side * side - 1]) = (1.0, 1.0);
    Grid::from_costs(side, side, &costs).unwrap()
}

/// The steps, and the result.
fn json_lines(explanation: &Explanation) -> (Vec<Value>, Value) {
    let mut bytes = Vec::new();
    explanation.write_json_lines(&mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    let mut lines: Vec<_> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let result = lines.pop().unwrap();
    (lines, result)
}

fn changes(step: &Value) -> impl Iterator<Item = &Value> {
    ["opened", "improved"].into_iter().flat_map(|list| step[list].as_array().unwrap())
}

fn text(grid: &Grid, search: AStar, start: Cell, goal: Cell) -> String {
    let mut bytes = Vec::new();
    Explanation::new(grid, search, start, goal).unwrap().write_text(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn text_of_a_search_worked_on_paper() {
    let rules = Rules { moves: Moves::Four, ..Rules::default() };
    let grid = Grid::from_costs(2, 2, &[1.0, 5.0, 2.0, 1.0]).unwrap().with_rules(rules).unwrap();
    let text = text(&grid, AStar::default(), (0, 0), (1, 1));
    let mut lines: Vec<_> = text.lines().collect();
    lines[3..5].sort_unstable();
    let expected = [
        "A* from (0,0) to (1,1); heuristic: manhattan; open list: heap",
        "step 1",
        "  close   (0,0)  F 2 = G 0 + H 2",
        "  open    (0,1)  F 6 = G 5 + H 1  parent (0,0)",
        "  open    (1,0)  F 3 = G 2 + H 1  parent (0,0)",
        "  lists   2 open, 1 closed",
        "step 2",
        "  close   (1,0)  F 3 = G 2 + H 1  parent (0,0)",
        "  open    (1,1)  F 3 = G 3 + H 0  parent (1,0)",
        "  lists   2 open, 2 closed",
        "step 3",
        "  close   (1,1)  F 3 = G 3 + H 0  parent (1,0)",
        "  lists   1 open, 3 closed",
        "Found a shortest path, of cost 3, after closing 3 cells.",
        "path: (0,0) (1,0) (1,1)",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn replaying_the_json_lines_obeys_the_rules_of_a_star() {
    let number = |value: &Value, name: &str| value[name].as_f64().unwrap();
    let mut improvements = 0;
    for (seed, open_list) in (0..20).zip([OpenList::Heap, OpenList::Scan].into_iter().cycle()) {
        let grid = terrain(10, seed);
        let search = AStar { open_list, ..AStar::default() };
        let (steps, result) = json_lines(&Explanation::new(&grid, search, (0, 0), (9, 9)).unwrap());
        let mut open = HashMap::from([(json!([0, 0]), &steps[0])]);
        for (before, step) in steps.iter().enumerate() {
            let entry = open.remove(&step["cell"]).expect("only an open cell is closed");
            assert!(["f", "g", "h", "parent"].iter().all(|&name| entry[name] == step[name]));
            assert!(open.values().all(|other| number(other, "f") >= number(step, "f")));
            for change in changes(step) {
                let old = open.insert(change["cell"].clone(), change);
                assert_eq!(old.is_some(), step["improved"].as_array().unwrap().contains(change));
                assert!(old.is_none_or(|old| number(change, "g") <= number(old, "g")));
                assert!(
                    (number(change, "f") - number(change, "g") - number(change, "h")).abs() < 1e-9
                );
                assert_eq!(change["parent"], step["cell"]);
                improvements += usize::from(old.is_some());
            }
            assert_eq!([&step["step"], &step["open_count"]], [before + 1, open.len()]);
        }
        let cost = grid.path_cost((0, 0), (9, 9)).unwrap();
        assert_eq!(result["status"], if cost.is_some() { "found" } else { "unreachable" });
        assert!(cost.is_none_or(|cost| (number(&result, "cost") - cost).abs() < 1e-9));
    }
    assert!(improvements > 0);
}

#[test]
fn an_overestimating_heuristic_is_marked() {
    let grid = Grid::from_fn(3, 3, |_| true).unwrap();
    for (heuristic, shortest) in [(Heuristic::Manhattan, false), (Heuristic::Zero, true)] {
        let search = AStar { heuristic: Some(heuristic), ..AStar::default() };
        let (_, result) = json_lines(&Explanation::new(&grid, search, (0, 0), (2, 2)).unwrap());
        assert_eq!(result["shortest"], shortest);
        assert_eq!(
            text(&grid, search, (0, 0), (2, 2)).contains("possibly not shortest"),
            !shortest
        );
    }
}

#[test]
fn rounded_numbers_add_up_and_stay_near_the_exact_ones() {
    let mut adjusted = 0;
    for seed in 0..10 {
        let grid = terrain(10, seed);
        let explanation = Explanation::new(&grid, AStar::default(), (0, 0), (9, 9)).unwrap();
        let (steps, _) = json_lines(&explanation);
        let text = text(&grid, AStar::default(), (0, 0), (9, 9));
        let lines: Vec<_> = text.lines().filter(|line| line.starts_with("  close")).collect();
        assert_eq!(lines.len(), steps.len());
        for (line, step) in lines.iter().zip(&steps) {
            let words: Vec<_> = line.split_whitespace().collect();
            let hundredths = |value: f64| (value * 100.0).round() as i64;
            let [f, g, h] = [3, 6, 9].map(|word| hundredths(words[word].parse().unwrap()));
            let exact = ["f", "g", "h"].map(|name| hundredths(step[name].as_f64().unwrap()));
            assert_eq!([f, g, f - g], [exact[0], exact[1], h], "{line}");
            assert!(h.abs_diff(exact[2]) <= 1, "{line}");
            adjusted += usize::from(h != exact[2]);
        }
    }
    assert!(adjusted > 0);
}

#[test]
fn small_costs_keep_three_figures() {
    let grid = Grid::from_costs(1, 2, &[0.001_234_9; 2]).unwrap();
    assert!(text(&grid, AStar::default(), (0, 0), (0, 1)).contains("F 0.00123 = G 0.00123 + H 0 "));
}

#[test]
fn each_way_of_failing_is_named() {
    let grid = Grid::from_fn(1, 3, |cell| cell != (0, 1)).unwrap();
    let ending = |start, goal| text(&grid, AStar::default(), start, goal);
    assert!(ending((0, 0), (0, 2)).ends_with("the open list was empty after closing 1 cell.\n"));
    assert!(ending((0, 1), (0, 2)).ends_with("the start is a wall.\n"));
    assert!(ending((0, 0), (0, 1)).ends_with("the goal is a wall.\n"));
    assert!(Explanation::new(&grid, AStar::default(), (0, 0), (0, 3)).is_err());
}

#[test]
fn the_first_failed_write_stops_the_search() {
    struct FailsOnce(usize);
    impl Write for FailsOnce {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += 1;
            if self.0 == 50 { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(bytes.len()) }
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let (grid, mut out) = (Grid::from_fn(9, 9, |_| true).unwrap(), FailsOnce(0));
    let explanation = Explanation::new(&grid, AStar::default(), (0, 0), (8, 8)).unwrap();
    assert_eq!(explanation.write_text(&mut out).unwrap_err().kind(), io::ErrorKind::BrokenPipe);
    assert_eq!(out.0, 50);
}
