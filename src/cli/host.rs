use anyhow::Result;
use serde::Serialize;

use super::context::Context;
use crate::class::{
    AddressFlags, AgendaRequest, Archive, Class, HostAddress, Mode, NewClass, OpenClass, Steps,
};
use crate::engine::Engine;
use crate::terminal::ask_for_trust;
use crate::terraform::plan::Release;
use crate::text::counted;
use crate::view::{self, Line, Page, Tone};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  planlab host --agenda 90-minutes --bind 0.0.0.0   a workshop, open to the room
  planlab host two-consumers --drills 3             one lab and three drills, to try on this machine
  planlab host --self-paced basics unknowns         everyone at their own speed
  planlab host --resume                             go on with the last class")]
pub struct Arguments {
    #[command(flatten)]
    request: AgendaRequest,
    /// Let each learner work at their own speed, with feedback at once
    #[arg(long)]
    self_paced: bool,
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
    control: String,
    projector: String,
    join: String,
    listening: std::net::SocketAddr,
    journal: String,
    engine: &'a Release,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let (engine, archive) = (context.engine()?, Archive(&context.home));
    let (mut open, steps) = if let Some(name) = &arguments.resume {
        let open = OpenClass::resume(&archive, name, &arguments.address)?;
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
    let journal = open.journal_path().to_owned();
    open.serve(steps, engine.clone(), |class, address| announce(context, class, address, &engine, &journal))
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
        control,
        projector,
        join,
        listening: address.socket,
        journal,
        engine: &engine.release,
    };
    context.print(&document, &page)
}
