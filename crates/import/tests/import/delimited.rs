use crate::{FOREST_CSV, FOREST_ROWS, assert_refused, assert_says, read, rows};
use flippoint_core::Problem;
use flippoint_import::read_estimates;

fn each_line(change: impl Fn(usize, &str) -> String) -> String {
    FOREST_CSV.lines().enumerate().map(|(index, line)| change(index, line) + "\n").collect()
}

#[test]
fn every_way_of_saving_a_table_gives_the_same_rows() {
    let european = FOREST_CSV.replace(',', ";").replace('.', ",");
    for text in [
        FOREST_CSV.into(),
        format!("\u{feff}sep=;\r\n{}", european.replace('\n', "\r\n")),
        european.replace(';', "\t"),
        FOREST_CSV.replace('\n', "\r"),
        FOREST_CSV.replace(',', "   "),
        FOREST_CSV.replace(',', " , "),
        FOREST_CSV.replace("0.25", "25%").replace("0.75", "3/4").replace("2.5", "\"2,5\""),
        FOREST_CSV.replace("state,action,next,probability,reward", "From,A,Next_State,P(s'|s;a),Reward (€)"),
        FOREST_CSV.replace("young,wait,grown", "YOUNG,Wait,Grown"),
        format!("Forest; size=(2),,\n,,,,\n{FOREST_CSV}\n# the end\n,,,,\n"),
        format!("```csv\n{FOREST_CSV}```"),
        each_line(|index, line| if index == 0 { format!(",{line},note") } else { format!("{index},{line},ok") }),
        each_line(|_, line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(|index, line| format!("| {} |{}", line.replace(',', " | "), ["\n|---|:--|", ""][index.min(1)])),
    ] {
        assert_eq!(rows(&text), FOREST_ROWS, "{text}");
    }
}

#[test]
fn the_preview_lists_terminals_and_merged_names() {
    let imported =
        read(&FOREST_CSV.replace("wait,grown,0.75,0", "wait,Grown,0.75,0").replace("cut,young", "cut,yuong"));
    assert_eq!(imported.assumed_terminal, ["yuong".into(), "sold".into()]);
    assert_says(&imported.remarks[0], &["“Grown” was read as “grown”"]);
    assert_says(&imported.complete().unwrap_err().message, &["gamma"]);
}

#[test]
fn names_that_each_have_the_same_action_stay_apart() {
    assert_eq!(rows("s,a,next,p,r\nx,go,X,1,1\nX,go,x,1,2\nX,GO,x,1,3"), "x go X 1 1; X go x 1 2; X GO x 1 3");
}

#[test]
fn done_ends_the_episode_on_its_own_row() {
    let text = "s,a,next,r,done\n0,0,1.0,1,False\n1,0,0.0,2,TRUE\n1,1,2,3,1";
    assert_eq!(rows(text), "0 0 1 1 1; 1 0 - 1 2; 1 1 2 1 3");
    assert!(read(text).assumed_terminal.is_empty());
}

#[test]
fn other_cells_settle_whether_a_mark_is_for_thousands() {
    let table = |first, second| format!("s;a;next;p;r\nx;a;x;1;{first}\nx;b;x;1;{second}");
    for (first, second, value) in
        [("1,250", "0,5", 1.25), ("1,250", "0.5", 1250.0), ("1.250", "0,5", 1250.0), ("1 250,5", "0", 1250.5)]
    {
        assert!(rows(&table(first, second)).starts_with(&format!("x a x 1 {value};")), "{first} with {second}");
    }
    assert_refused(table("2", "1,250"), &["Line 3", "“1,250”", "1250"]);
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let windows = format!("Title\n\n{FOREST_CSV}").replace('\n', "\r\n");
    assert_refused(windows.replace("2.5", "2,5"), &["Line 8", "6 cells"]);
    assert_refused(windows.replace("0.75,0", "0.7,0"), &["Line 5", "“young”", "“wait”", "0.95"]);
    assert_refused(windows.replace("12", "12-Jan"), &["Line 9", "reward", "“12-Jan”"]);
    assert_refused(windows.replace(",0.5", ","), &["Line 6", "reward", "empty"]);
    assert_refused(windows.replace("reward", "cost"), &["Line 3", "“reward”", "“cost”"]);
    assert_refused(windows.replace("reward", "reward,r"), &["Line 3", "Both"]);
    assert_refused(windows.replace("young,cut", "\"young,cut"), &["Line 6"]);
    assert_refused(windows.replace("probability", "odds"), &["“probability”"]);
    assert_refused("s,a,next,p,r\nx,a,,1,0\ny,a,,1,0", &["next state", "empty"]);
    assert_refused(b"\xff\xfes\0,\0", &["UTF-8"]);
}

#[test]
fn headings_may_be_written_as_in_a_textbook() {
    for header in [
        "s,a,s',\"T(s,a,s')\",\"R(s,a,s')\"",
        "s,a,s',T(s,a,s'),R(s,a,s')",
        "S,A,S′,T(s′ | s, a),r(s, a)",
        "s,a,s',T,R",
        "s_t,a_t,s_{t+1},P_a(s,s'),R_a(s,s')",
    ] {
        assert_eq!(rows(&FOREST_CSV.replace("state,action,next,probability,reward", header)), FOREST_ROWS, "{header}");
    }
    assert_eq!(rows("t,s,a,next,r\n7,x,a,y,2"), "x a y 1 2");
    assert_eq!(rows("s,a,next,p,r,t\nx,a,y,1,2,7"), "x a y 1 2");
}

#[test]
fn a_misspelt_heading_is_named() {
    for (right, wrong) in [("probability", "probabilty"), ("reward", "Rewrad"), ("state", "stat"), ("next", "nxt")] {
        assert_refused(FOREST_CSV.replace(right, wrong), &["Line 1", &format!("“{wrong}”"), right]);
    }
    assert_refused("stat,acton,nxt,p,r\nx,a,y,1,0", &["“stat”"]);
    assert_refused("s,a,next,p,r,termnated\nx,a,x,1,0,true", &["“termnated”", "“done”"]);
    assert_refused(FOREST_CSV.replace("probability", "odds"), &["“odds”", "sum to 2"]);
}

#[test]
fn a_wrong_sum_is_named_under_any_headings() {
    let text = "From,Action,To,Chance,Payoff\nx,a,y,0.25,0\nx,a,x,0.7,1\ny,a,end,1,2";
    assert_refused(text, &["Line 3", "sum to 0.95"]);
}

#[test]
fn a_merged_cell_holds_for_the_rows_below_it() {
    let merged = "s,a,next,p,r\nyoung,wait,young,0.25,0\n,,grown,0.75,0\n,cut,young,1,0.5\n\
        grown,wait,young,0.25,0\ngrown,,grown,0.75,2.5\n,cut,sold,1,12";
    assert_eq!(rows(merged), FOREST_ROWS);
    assert_says(&read(merged).remarks[0], &["merged cells"]);
    assert_eq!(rows("a,s,next,p,r\ngo,x,y,1,0\n,y,z,1,2"), "x go y 1 0; y go z 1 2");
    assert_eq!(rows("a,s,next,p,r\ngo,x,y,1,0\nstay,,x,1,2"), "x go y 1 0; x stay x 1 2");
    assert_refused(merged.replace("grown,wait", "grown,"), &["Line 5", "“action”", "empty"]);
    assert_refused(merged.replace("young,wait", ",wait"), &["Line 2", "“state”", "empty"]);
}

#[test]
fn an_accent_is_one_letter_however_it_is_encoded() {
    let (composed, decomposed) = ("mûr", "mu\u{302}r");
    assert_eq!(rows(&format!("s,a,next,r\nx,a,{composed},0\n{decomposed},a,y,1")), "x a mûr 1 0; mûr a y 1 1");
    for (in_model, in_table) in [(composed, decomposed), (decomposed, composed)] {
        let file = format!(
            r#"{{"version": 1, "gamma": 0.5, "transitions": [["{in_model}", "{in_model}", null, 1, 0], ["{in_model}", "b", "MÛR", 1, 0],
                ["MÛR", "b", null, 1, 0]]}}"#
        );
        let problem = Problem::new(read(&file).scenario).unwrap();
        let table = format!("state,action,q\n{in_table},{in_table},3\n{in_table},b,4\nMÛR,b,5");
        assert!(read_estimates("q", table.as_bytes(), &problem).is_ok());
    }
}

#[test]
fn a_file_that_is_not_text_is_named() {
    for (bytes, word) in [
        (&b"\x80\x04\x95\x02\0\0\0\0\0\0\0}\x94."[..], "pickle"),
        (b"(dp0\nI0\nF1.5\ns.", "pickle"),
        (b"PK\x03\x04 q/data.pkl", "pickle"),
        (b"PK\x03\x04 xl/workbook.xml", "workbook. Save its sheet as “CSV UTF-8”"),
        (b"PK\x03\x04 mimetypeapplication/vnd.oasis.opendocument.spreadsheet", "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "workbook"),
        (b"PK\x03\x04 model.csv", "zip"),
        (b"\x1f\x8b\x08", "gzip"),
    ] {
        assert_refused(bytes, &[word]);
    }
}
