//! The functions that a stranger's configuration may call, and the files that those may read.

use std::ops::Range;

use super::hcl::{Expression, Form, TemplatePart, Traverse};
use super::resolve;

/// Every file with this ending is checked as a template, so `templatefile` may read no other.
pub const TEMPLATE: &str = ".tftpl";

/// These read nothing but their arguments, the clock and random numbers. The last line has the types.
const PURE: &str = "
    abs alltrue anytrue base64decode base64encode base64gunzip base64gzip base64sha256 base64sha512 basename
    bcrypt can ceil chomp chunklist cidrcontains cidrhost cidrnetmask cidrsubnet cidrsubnets coalesce
    coalescelist compact concat contains convert csvdecode dirname distinct element endswith ephemeralasnull
    flatten floor format formatdate formatlist indent index issensitive join jsondecode jsonencode keys length
    log lookup lower matchkeys max md5 merge min nonsensitive one parseint plantimestamp pow range regex
    regexall replace reverse sensitive setintersection setproduct setsubtract setunion sha1 sha256 sha512
    signum slice sort split startswith strcontains strrev substr sum textdecodebase64 textencodebase64 timeadd
    timecmp timestamp title tobool tolist tomap tonumber toset tostring transpose trim trimprefix trimspace
    trimsuffix try upper urldecode urlencode uuid uuidv5 values yamldecode yamlencode zipmap
    list map object optional set tuple";
/// The first argument of each is a path.
const READ_A_FILE: &str = "
    file filebase64 filebase64sha256 filebase64sha512 fileexists filemd5 filesha1 filesha256 filesha512
    templatefile";

/// Where an expression stands.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// The folder that `path.module` means. `None` where that name could mean anything.
    pub module: Option<&'a str>,
}

/// Returns the first call that is refused, and why.
pub fn check(expression: &Expression, mut setting: Setting) -> Result<(), (Range<usize>, String)> {
    if expression.loop_variables().contains(&"path") {
        setting.module = None;
    }
    if let Form::Call { name, arguments, expands } = &expression.form {
        let path = arguments.first().filter(|_| !expands);
        check_call(name, path, setting).map_err(|reason| (expression.span.clone(), reason))?;
    }
    expression.children().into_iter().try_for_each(|child| check(child, setting))
}

fn check_call(name: &str, first: Option<&Expression>, setting: Setting) -> Result<(), String> {
    let is_among = |list: &str| list.split_ascii_whitespace().any(|known| known == name);
    if is_among(PURE) {
        return Ok(());
    }
    if !is_among(READ_A_FILE) {
        let next_step = match name {
            "templatestring" => {
                "planlab cannot check a template that is a value. Put it in a .tftpl file, and use `templatefile`"
            }
            "abspath" | "pathexpand" | "fileset" => {
                "it looks at the folders of the instructor's computer. Name a file in your workspace"
            }
            _ => "it is not on planlab's list. Check its spelling, or use another function",
        };
        return Err(format!("the function `{name}` cannot be used in a class: {next_step}"));
    }
    let example = if name == "templatefile" { "app.tftpl" } else { "notes.txt" };
    match first.and_then(|path| path_inside(path, setting)) {
        None => Err(format!(
            "in a class, `{name}` can read only a file in your workspace. Write its name in quotes, such as \"{example}\""
        )),
        Some(path) if name == "templatefile" && !path.ends_with(TEMPLATE) => Err(format!(
            "in a class, `{name}` can read only a file whose name ends in {TEMPLATE}. Rename `{path}`"
        )),
        Some(_) => Ok(()),
    }
}

/// Reads `"NAME"` or `"${path.module}/NAME"`.
fn path_inside(argument: &Expression, setting: Setting) -> Option<String> {
    let (folder, written) = match &argument.form {
        Form::Text(text) if !text.starts_with('/') => ("", text),
        Form::Template(parts) => match &parts[..] {
            [TemplatePart::Interpolation(start), TemplatePart::Text(text)]
                if is_module_path(start) && text.starts_with('/') =>
            {
                (setting.module?, text)
            }
            _ => return None,
        },
        _ => return None,
    };
    // Names that start with a dot are the engine's, and `terraform.d` has a link that leads outside.
    let is_plain = |name: &str| {
        matches!(name, "." | "..")
            || (!name.starts_with('.')
                && !name.eq_ignore_ascii_case("terraform.d")
                && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter)))
    };
    let path = resolve(folder, written);
    (written.split('/').all(is_plain) && path.split('/').next() != Some("..")).then_some(path)
}

fn is_module_path(expression: &Expression) -> bool {
    let Form::Traversal(start, steps) = &expression.form else { return false };
    matches!((&start.form, &steps[..]), (Form::Name(name), [Traverse::Attribute(part)]) if name == "path" && part == "module")
}
