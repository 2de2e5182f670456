//! The page in a real browser, worked by keyboard and mouse, against the JSON lines.

use std::collections::HashMap;
use std::ops::ControlFlow;

use gridway::{AStar, EventKind, Grid, Heuristic, OpenList};
use gridway_io::Explanation;
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::explain::{changes, json_lines, terrain};

/// Keeps the numbers of the map's last drawing, joined for each cell of 7 × 7.
const WATCH_CANVAS: &str = "{
    const context = document.getElementById('map').getContext('2d');
    const { fillText, drawImage } = context;
    let ground;
    context.drawImage = (...rest) => {
        [ground, window.drawn] = [rest.slice(5), {}];
        drawImage.call(context, ...rest);
    };
    context.fillText = (text, x, y, width) => {
        const [left, top, side] = ground;
        const cell = [y - top, x - left].map(at => Math.floor(at / side * 7));
        if (/^[FGH] /.test(text)) drawn[cell] = `${drawn[cell] ?? `(${cell})`} ${text}`;
        fillText.call(context, text, x, y, width);
    };
}";

const READ_PAGE: &str = "({
    step: document.getElementById('scrub').valueAsNumber,
    rows: [...document.querySelectorAll('#changes tr')]
        .map(row => [...row.cells].slice(1).map(cell => cell.textContent).join(' ')),
    list: [...document.querySelectorAll('.entry')]
        .sort((one, other) => one.dataset.slot - other.dataset.slot).map(entry => entry.textContent),
    cells: Object.values(drawn),
})";

fn html(explanation: &Explanation, title: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    explanation.write_html(title, &mut bytes).unwrap();
    bytes
}

fn text_of(browser: &mut Browser, id: &str) -> String {
    let text = browser.evaluate(&format!("document.getElementById('{id}').textContent"));
    text.as_str().unwrap().to_owned()
}

fn place(cell: &Value) -> String {
    if cell.is_null() { "none".into() } else { format!("({},{})", cell[0], cell[1]) }
}

fn numbers(change: &Value) -> [f64; 3] {
    ["f", "g", "h"].map(|name| (change[name].as_f64().unwrap() * 100.0).round() / 100.0)
}

fn sorted(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut texts = Vec::from_iter(texts);
    texts.sort();
    texts
}

fn strings(list: &Value) -> Vec<String> {
    serde_json::from_value(list.clone()).unwrap()
}

/// The table's rows for a step.
fn rows(step: &Value) -> Vec<String> {
    sorted(changes(step).chain([step]).map(|change| {
        let [f, g, h] = numbers(change);
        format!("{} {f} {g} {h} {}", place(&change["cell"]), place(&change["parent"]))
    }))
}

#[test]
fn the_page_in_chromium() {
    let Some(mut browser) = Browser::start() else { return };
    every_step_shows_the_trace(&mut browser, OpenList::Scan);
    every_step_shows_the_trace(&mut browser, OpenList::Heap);
    the_controls_move_through_the_search(&mut browser);
    a_file_name_stays_text_and_an_overestimate_is_marked(&mut browser);
    a_search_past_a_limit_says_so(&mut browser);
}

fn every_step_shows_the_trace(browser: &mut Browser, open_list: OpenList) {
    let (grid, search) = (terrain(7, 4), AStar { open_list, ..AStar::default() });
    let explanation = Explanation::new(&grid, search, (0, 0), (6, 6)).unwrap();
    let (steps, _) = json_lines(&explanation);
    assert!(steps.len() > 20 && steps.iter().any(|step| step["improved"] != json!([])));
    let mut lists: Vec<Vec<Value>> = vec![Vec::new()];
    let observed = search.observe(&grid, (0, 0), (6, 6), |event| {
        lists.extend((event.kind == EventKind::Closed).then(Vec::new));
        *lists.last_mut().unwrap() = event.open_list().map(|cell| json!(cell)).collect();
        ControlFlow::Continue(())
    });
    assert!(observed.unwrap().path().is_some());

    browser.open(&html(&explanation, "terrain"));
    browser.evaluate(WATCH_CANVAS);
    let mut latest = HashMap::new();
    for (step, list) in steps.iter().zip(&lists[1..]) {
        browser.press("ArrowRight");
        let page = browser.evaluate(READ_PAGE);
        assert_eq!(page["step"], step["step"]);
        assert_eq!(sorted(strings(&page["rows"])), rows(step));
        latest.extend(changes(step).chain([step]).map(|change| (&change["cell"], numbers(change))));
        let cells =
            latest.iter().map(|(cell, [f, g, h])| format!("{} F {f} G {g} H {h}", place(cell)));
        assert_eq!(sorted(strings(&page["cells"])), sorted(cells));
        let list = list.iter().map(|cell| format!("{}{}", latest[cell][0], place(cell)));
        assert_eq!(strings(&page["list"]), list.collect::<Vec<_>>());
    }
    assert!(text_of(browser, "story").starts_with("Found a shortest path"));
}

/// Goes on from the last step of a page.
fn the_controls_move_through_the_search(browser: &mut Browser) {
    let step = |browser: &mut Browser| browser.evaluate(READ_PAGE)["step"].as_u64().unwrap();
    let last = step(browser);
    for (key, expected) in [("ArrowLeft", last - 1), ("Home", 0), ("PageDown", 10), ("End", last)] {
        browser.press(key);
        assert_eq!(step(browser), expected, "{key}");
    }
    for (button, expected) in [("back", last - 1), ("last", last), ("first", 0), ("next", 1)] {
        browser.click(button);
        assert_eq!(step(browser), expected, "{button}");
    }
    browser.click("scrub");
    assert!(step(browser).abs_diff(last / 2) <= 1);

    browser.press("Home");
    browser.click("play");
    assert!((0..1000).any(|_| step(browser) > 0), "playing takes steps");
    browser.press(" ");
    assert_eq!(text_of(browser, "play"), "Play");
    let paused = step(browser);
    browser.evaluate("new Promise(later => setTimeout(later, 700))");
    assert_eq!(step(browser), paused);
}

fn a_file_name_stays_text_and_an_overestimate_is_marked(browser: &mut Browser) {
    let name = "</script><!--<b id='markup'>&amp; \"迷宫\" \\ ${1}.txt";
    let grid = Grid::from_fn(3, 3, |_| true).unwrap();
    let search = AStar { heuristic: Some(Heuristic::Manhattan), ..AStar::default() };
    browser.open(&html(&Explanation::new(&grid, search, (0, 0), (2, 2)).unwrap(), name));
    assert_eq!(text_of(browser, "title"), name);
    assert_eq!(browser.evaluate("document.getElementById('markup')"), Value::Null);
    assert!(text_of(browser, "notice").contains("possibly not shortest"));

    let walls = Grid::from_fn(1, 1, |_| false).unwrap();
    browser.open(&html(&Explanation::new(&walls, search, (0, 0), (0, 0)).unwrap(), "walls"));
    assert_eq!(text_of(browser, "story"), "No path: the start is a wall.");
}

fn a_search_past_a_limit_says_so(browser: &mut Browser) {
    let dijkstra = AStar { heuristic: Some(Heuristic::Zero), ..AStar::default() };
    let cases = [
        ((460, 460), (0, 0), "first 200,000 of 211,600"),
        ((1, 9000), (0, 3000), "first 4,094 of 9,000"),
    ];
    for ((rows, cols), start, notice) in cases {
        let grid = Grid::from_fn(rows, cols, |_| true).unwrap();
        let explanation = Explanation::new(&grid, dijkstra, start, (rows - 1, cols - 1)).unwrap();
        browser.open(&html(&explanation, "open ground"));
        browser.press("End");
        let shown = text_of(browser, "notice");
        assert!(shown.contains(notice), "{shown}");
        assert!(text_of(browser, "story").starts_with("Found a shortest path"));
    }
}
