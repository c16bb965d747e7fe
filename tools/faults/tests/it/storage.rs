use std::{collections::BTreeSet, fs};

use crate::{
    desktop::Desktop,
    probe::{Probe, Setup},
};

/// A probe that keeps its saves with another's.
fn beside(other: &Probe, desktop: &Desktop) -> Probe {
    let mut setup = Setup::on(desktop, "");
    setup.command.env("XDG_DATA_HOME", other.path(""));
    setup.start()
}

#[test]
fn a_kill_in_the_middle_of_a_save_leaves_a_whole_one() {
    let desktop = Desktop::x11();
    let mut first = Probe::on(&desktop, "");
    first.ask("save 20000");
    first.quit();
    for delay in [3, 17, 41] {
        let mut probe = beside(&first, &desktop);
        probe.ask("churn 20000");
        std::thread::sleep(std::time::Duration::from_millis(delay));
        drop(probe);
        let mut saves = first.saves();
        let numbers: Vec<u64> = saves.load("numbers");
        assert_eq!((numbers.len(), numbers.first(), saves.take_messages()), (20000, numbers.last(), vec![]));
    }
}

#[test]
fn a_full_disk_keeps_the_old_save_and_says_so() {
    let desktop = Desktop::x11();
    // No file can grow past half a megabyte or so.
    let mut setup = Setup::after("trap '' XFSZ; ulimit -f 1000", "");
    setup.command.env(desktop.address.0, &desktop.address.1);
    let mut probe = setup.start();
    probe.ask("save 3");
    probe.ask("save 600000");
    probe.draws();
    assert!(probe.log().contains("cannot save \"numbers\""), "{}", probe.log());
    assert_eq!(probe.saves().load::<Vec<u64>>("numbers"), [7; 3]);
    assert_eq!(probe.path("probe").read_dir().unwrap().filter(|it| it.as_ref().unwrap().path().is_file()).count(), 2);
}

#[test]
fn what_could_not_be_saved_is_tried_again_at_the_end() {
    let desktop = Desktop::x11();
    let setup = Setup::on(&desktop, "");
    // A file where the folder should be stops even root.
    fs::write(setup.path("probe"), "").unwrap();
    let mut probe = setup.start();
    probe.ask("win 1");
    probe.ask("win 2");
    probe.draws();
    assert!(probe.log().contains("cannot save \"won\""), "{}", probe.log());

    fs::remove_file(probe.path("probe")).unwrap();
    probe.ask("quit");
    assert!(probe.wait().success());
    assert_eq!(probe.saves().load::<Vec<u32>>("won"), [1, 2]);
}

#[test]
fn a_misspelt_action_is_named_with_its_line() {
    let desktop = Desktop::x11();
    let setup = Setup::on(&desktop, "");
    fs::create_dir(setup.path("probe")).unwrap();
    let bindings = "{\"alula\": 1, \"version\": 1, \"data\": {\n\"later\": [],\n\"throtle\": []}}";
    fs::write(setup.path("probe/bindings.json"), bindings).unwrap();
    let mut probe = setup.start();
    probe.draws();
    let log = probe.log();
    assert!(
        log.contains("bindings.json:3: `throtle`") && log.contains("`throttle`?") && !log.contains("later"),
        "{log}"
    );
}

#[test]
fn two_copies_keep_each_others_records() {
    let desktop = Desktop::x11();
    let mut first = Probe::on(&desktop, "");
    let mut second = beside(&first, &desktop);
    second.draws();
    for number in 0..20 {
        first.tell(&format!("win {number}"));
        second.tell(&format!("win {}", number + 20));
    }
    (0..20).for_each(|_| _ = (first.answer(), second.answer()));
    assert_eq!(first.saves().load::<BTreeSet<u32>>("won"), (0..40).collect());
    first.quit();
}
