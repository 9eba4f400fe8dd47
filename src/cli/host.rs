use anyhow::{Result, ensure};
use serde::Serialize;

use super::context::Context;
use crate::class::{
    AddressFlags, AgendaRequest, Archive, Class, HostAddress, LeftOut, Mode, NewClass, OpenClass, Steps,
};
use crate::engine::Engine;
use crate::system::confine::Confinement;
use crate::terminal::{ask_for_trust, confirm, is_interactive};
use crate::terraform::plan::Release;
use crate::text::counted;
use crate::view::{self, Line, Page, Tone};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  planlab host --agenda 90-minutes --bind 0.0.0.0   a workshop, open to the room
  planlab host two-consumers --drills 3             one lab and three drills, to try on this machine
  planlab host --self-paced basics unknowns         everyone at their own speed
  planlab host --hands-on rename                    learners also fix the configuration, in their browsers
  planlab host --resume                             go on with the last class")]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Arguments {
    #[command(flatten)]
    request: AgendaRequest,
    /// Let each learner work at their own speed, with feedback at once
    #[arg(long)]
    self_paced: bool,
    /// Let learners do the hands-on steps in their browsers. This runs what they write on this computer
    #[arg(long, conflicts_with = "projector_only")]
    hands_on: bool,
    /// Run learners' work without asking, even if this system cannot confine the engine completely
    #[arg(long)]
    allow_unconfined: bool,
    /// Show no join code, and vote by a show of hands
    #[arg(long, conflicts_with = "self_paced")]
    projector_only: bool,
    #[command(flatten)]
    address: AddressFlags,
    /// Start a new class, even if the same one was left unfinished
    #[arg(long)]
    new: bool,
    /// Continue a class, by its id or code [default: the last one]
    #[arg(long, value_name = "CLASS", num_args = 0..=1, default_missing_value = "", conflicts_with_all = ["what", "new", "self_paced"])]
    resume: Option<String>,
}

#[derive(Serialize)]
struct HostDocument<'a> {
    class: String,
    mode: Mode,
    code: &'a str,
    steps: usize,
    hands_on_steps: usize,
    left_out: &'a [LeftOut],
    control: String,
    projector: String,
    join: String,
    listening: std::net::SocketAddr,
    journal: String,
    engine: &'a Release,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let (engine, archive) = (context.engine()?, Archive(&context.home));
    // A new class asks first, so that a refusal leaves no journal behind.
    let is_new_hands_on = arguments.hands_on && arguments.resume.is_none();
    let mut confined = is_new_hands_on.then(|| confine(&engine, arguments)).transpose()?;
    let (mut open, steps) = if let Some(name) = &arguments.resume {
        let open = OpenClass::resume(&archive, name, &arguments.address)?;
        let has_tasks = open.class.agenda().has_tasks();
        ensure!(
            has_tasks || !arguments.hands_on,
            "this class began with no hands-on steps, and its steps cannot change. Leave out --hands-on, or start a new class"
        );
        confined = has_tasks.then(|| confine(&engine, arguments)).transpose()?;
        let own_pack = open.class.opening.pack_folder.as_ref().filter(|_| context.pack_folder().is_none());
        let with_pack = own_pack.map(|folder| context.with_pack(folder)).transpose()?;
        let context = with_pack.as_ref().unwrap_or(context);
        let steps =
            Steps::new(open.class.agenda(), &context.packs()?, |lab| context.check_lab(lab, &ask_for_trust))?;
        (open, steps)
    } else {
        let new = NewClass {
            request: &arguments.request,
            mode: if arguments.self_paced { Mode::SelfPaced } else { Mode::Live },
            is_hands_on: arguments.hands_on,
            is_forced: arguments.new,
            is_projector_only: arguments.projector_only,
            pack_folder: context.pack_folder().map(std::path::absolute).transpose()?,
        };
        OpenClass::start(&archive, new, (&context.packs()?, &engine.release), &arguments.address, &|lab| {
            context.check_lab(lab, &ask_for_trust)
        })?
    };
    if arguments.projector_only {
        open.use_projector_only()?;
    }
    for note in open.class.agenda().task_notes() {
        view::tell(&format!("note: {note}"));
    }
    let steps = steps.with_confined_engine(confined);
    let journal = open.journal_path().to_owned();
    open.serve(steps, engine.clone(), |class, address| announce(context, class, address, &engine, &journal))
}

/// The engine for what learners write. Where the system cannot confine it, the instructor has to agree.
fn confine(engine: &Engine, arguments: &Arguments) -> Result<Engine> {
    let confinement = Confinement::probe();
    if !confinement.is_complete() {
        view::tell("warning: this system cannot completely confine the engine that runs learners' work.");
        for gap in confinement.missing() {
            view::tell(&format!("  - {gap}"));
        }
        view::tell("planlab still checks every file and command of theirs against its own list.");
        ensure!(
            arguments.allow_unconfined
                || (is_interactive() && confirm("Run learners' work on this computer?", false)?),
            "the class has not started. To accept this risk, add --allow-unconfined. Otherwise host it on a recent Linux, or without --hands-on"
        );
    }
    let confined = engine.confined(&confinement);
    confined.check_confined()?;
    Ok(confined)
}

fn announce(
    context: &Context,
    class: &Class,
    address: &HostAddress,
    engine: &Engine,
    journal: &std::path::Path,
) -> Result<()> {
    let (opening, own, doors) = (&class.opening, address.own(), address.for_learners());
    let (control, projector) =
        (format!("{own}control#{}", opening.token), format!("{own}projector#{}", opening.code));
    let steps = class.agenda().steps().count();
    let mut page = Page::default();
    page.heading(format!("{}: {}, on {}", class.agenda().title, counted(steps, "step"), engine.release));
    for (label, link) in [
        ("Lead the class here. Keep this link off the projector:".to_owned(), &control),
        ("Show this on the projector:".to_owned(), &projector),
        (format!("Learners join here, with the code {}:", opening.code), &doors[0]),
    ]
    .into_iter()
    .take(if class.is_projector_only { 2 } else { 3 })
    {
        page.gap().add(Line::new(Tone::Plain, label)).add(Line::new(Tone::Key, link).indented(2));
    }
    let advice = match &doors[1..] {
        _ if class.is_projector_only => "The room votes by a show of hands.".to_owned(),
        _ if address.is_private() => {
            "Only this computer can connect. To let other devices join, add --bind 0.0.0.0".to_owned()
        }
        [] => String::new(),
        others => {
            format!("If that is the wrong network, give one of these to --public-url: {}", others.join(" "))
        }
    };
    page.gap().add(Line::new(Tone::Strong, &advice));
    page.add(Line::new(Tone::Plain, "Ctrl-C stops the host, and the same command resumes the class."));
    if context.wants_json() && !advice.is_empty() {
        view::tell(&advice);
    }
    let (join, journal) = (format!("{}#{}", doors[0], opening.code), journal.display().to_string());
    let document = HostDocument {
        class: opening.id(),
        mode: opening.mode,
        code: &opening.code,
        steps,
        hands_on_steps: class.agenda().steps().filter(|stop| class.agenda().is_task(*stop)).count(),
        left_out: &class.agenda().left_out,
        control,
        projector,
        join,
        listening: address.socket,
        journal,
        engine: &engine.release,
    };
    context.print(&document, &page)
}
