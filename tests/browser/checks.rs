//! The checks that the other tests rely on can fail, and each browser is set up as they assume.

use serde_json::json;

use crate::PHONE;
use crate::driver::Driver;
use crate::support::{Sandbox, eventually};

#[test]
fn a_snapshot_of_a_page_with_a_fault_fails_its_test() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host("summary-line");
    let phone = driver.open(host.text("join"), PHONE);
    phone.sees("Join the class").script(
        "document.querySelector('[for=name]').remove();
         document.querySelector('#name').removeAttribute('placeholder');
         Object.assign(document.querySelector('#join h1').style, {color: '#eee', background: '#fff', padding: '1em'})",
    );
    let found = phone.violations();
    for rule in ["label,", "color-contrast,"] {
        assert!(found.iter().any(|fault| fault.starts_with(rule)), "no {rule} in {found:?}");
    }
    phone.snapshot("broken-on-purpose");
    drop(phone);
    assert!(std::panic::catch_unwind(move || drop(driver)).is_err());
}

#[test]
fn the_viewport_has_the_size_that_was_asked_for_and_errors_are_heard() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host("summary-line");
    for (width, height) in [PHONE, (1280, 720)] {
        let page = driver.open(host.text("join"), (width, height));
        let size = page.sees("Join the class").script(&format!(
            "return [innerWidth, innerHeight, matchMedia('(width: {width}px) and (height: {height}px)').matches]"
        ));
        assert_eq!(size, json!([width, height, true]));

        // The policy blocks this style, and the page's script fails without its notices.
        page.script("document.body.insertAdjacentHTML('beforeend', '<style>p { color: red }</style>')");
        eventually("the blocked style", || json!(page.errors()).to_string().contains("-src"));
        page.script("document.querySelector('#notices').remove()");
        page.press("Ada").press(crate::driver::ENTER);
        eventually("the script's error", || json!(page.errors()).to_string().contains("the page has no #"));
    }
}
