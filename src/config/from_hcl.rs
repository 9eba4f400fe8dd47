//! Reduces HCL's expressions to `Expr`.

use std::sync::Arc;

use hcl_edit::Decorated;
use hcl_edit::expr::{
    BinaryOperator, Expression, ForExpr, FuncCall, Object, ObjectKey, Traversal, TraversalOperator,
};
use hcl_edit::template::{Directive, Element};
use serde_json::Value;

use super::{Expr, Step};
use crate::plan::Key;

const VOLATILE: &[&str] = &["bcrypt", "plantimestamp", "timestamp", "uuid"];
/// These return their argument's contents.
const TRANSPARENT: &[&str] = &["nonsensitive", "sensitive", "tomap"];
/// These return their arguments' elements, at other positions.
const REARRANGING: &[&str] =
    &["compact", "concat", "distinct", "reverse", "sort", "tolist", "toset", "values"];
/// These return one argument, or keys from several.
const CHOOSING: &[&str] = &["coalesce", "coalescelist", "merge", "try"];
/// These are unknown if any argument is. A function that is not listed is not assumed to be.
const STRICT: &[&str] = &[
    "base64decode",
    "base64encode",
    "base64sha256",
    "chomp",
    "cidrhost",
    "cidrsubnet",
    "format",
    "join",
    "jsonencode",
    "lower",
    "md5",
    "replace",
    "sha1",
    "sha256",
    "split",
    "substr",
    "title",
    "tobool",
    "tonumber",
    "tostring",
    "trim",
    "trimprefix",
    "trimspace",
    "trimsuffix",
    "upper",
    "urlencode",
    "yamlencode",
];

pub fn convert(expression: &Expression) -> Expr {
    match expression {
        Expression::Null(_) | Expression::Bool(_) | Expression::Number(_) | Expression::String(_) => {
            Expr::Constant
        }
        Expression::Variable(name) => Expr::Reference([named(name.as_str())].into()),
        Expression::Array(items) => Expr::Tuple(items.iter().map(convert).collect()),
        Expression::Object(entries) => object(entries),
        Expression::StringTemplate(elements) => template(elements.iter()),
        Expression::HeredocTemplate(heredoc) => template(heredoc.template.iter()),
        Expression::Parenthesis(inner) => convert(inner.inner()),
        Expression::Conditional(choice) => match choice.cond_expr.as_bool() {
            Some(literal) => {
                let mut arms = [&choice.true_expr, &choice.false_expr].map(convert);
                arms.rotate_left(usize::from(!literal));
                Expr::Tuple(arms.into()).then(&[position(0)])
            }
            None => Expr::together([
                Expr::all([convert(&choice.cond_expr)]),
                Expr::either([&choice.true_expr, &choice.false_expr].map(convert)),
            ]),
        },
        Expression::FuncCall(function) => call(function),
        Expression::Traversal(steps) => traversal(steps),
        Expression::UnaryOp(operation) => Expr::all([convert(&operation.expr)]),
        Expression::BinaryOp(operation) => {
            let sides = [&operation.lhs_expr, &operation.rhs_expr].map(convert);
            // Newer engines can decide `false && x` and `x != null` without knowing `x`.
            match *operation.operator {
                BinaryOperator::And | BinaryOperator::Or | BinaryOperator::Eq | BinaryOperator::NotEq => {
                    Expr::maybe(sides)
                }
                _ => Expr::all(sides),
            }
        }
        Expression::ForExpr(each) => for_loop(each),
    }
}

/// In `.tf.json` a string is a template, except in lists such as `depends_on`.
pub fn convert_json(value: &Value, is_references: bool) -> Expr {
    let convert_part = |part| convert_json(part, is_references);
    match value {
        Value::String(text) if is_references => {
            hcl_edit::parser::parse_expr(text).map_or(Expr::Constant, |parsed| convert(&parsed))
        }
        Value::String(text) => {
            hcl_edit::parser::parse_template(text).map_or(Expr::Constant, |parsed| template(parsed.iter()))
        }
        Value::Array(items) => Expr::Tuple(items.iter().map(convert_part).collect()),
        // Without the provider's schema, a nested block with a `dynamic` in it has no clear shape.
        Value::Object(entries) if entries.contains_key("dynamic") => {
            Expr::maybe(entries.values().map(convert_part))
        }
        Value::Object(entries) => {
            Expr::object(entries.iter().map(|(key, part)| (key.clone(), convert_part(part))).collect())
        }
        _ => Expr::Constant,
    }
}

fn named(name: &str) -> Step {
    Step::Key(Key::Name(name.to_owned()))
}

fn object(entries: &Object) -> Expr {
    let (mut plain, mut computed) = (Vec::new(), Vec::new());
    for (key, value) in entries {
        let value = convert(value.expr());
        match key {
            ObjectKey::Ident(name) => plain.push((name.as_str().to_owned(), value)),
            ObjectKey::Expression(Expression::String(name)) => plain.push((name.value().clone(), value)),
            ObjectKey::Expression(key) => {
                computed.extend([Expr::all([convert(key)]), Expr::either([Expr::Each(Arc::new(value))])]);
            }
        }
    }
    if computed.is_empty() {
        Expr::object(plain)
    } else {
        Expr::together(computed.into_iter().chain([Expr::object(plain)]))
    }
}

fn template<'a>(elements: impl Iterator<Item = &'a Element>) -> Expr {
    let part = |element: &Element| match element {
        Element::Literal(_) => Expr::Constant,
        Element::Interpolation(interpolation) => convert(&interpolation.expr),
        Element::Directive(directive) => match &**directive {
            Directive::If(choice) => {
                let otherwise = choice.else_expr.iter().map(|otherwise| template(otherwise.template.iter()));
                Expr::all([
                    convert(&choice.if_expr.cond_expr),
                    Expr::maybe(otherwise.chain([template(choice.if_expr.template.iter())])),
                ])
            }
            Directive::For(each) => {
                let each = &each.for_expr;
                let variables = (each.key_var.as_ref().map(|key| key.as_str()), each.value_var.as_str());
                looped(&template(each.template.iter()), variables, convert(&each.collection_expr))
            }
        },
    };
    let mut parts: Vec<Expr> = elements.map(part).collect();
    // "${x}" is x itself, whatever its type.
    if parts.len() == 1 { parts.remove(0) } else { Expr::all(parts) }
}

fn for_loop(each: &ForExpr) -> Expr {
    let (key, value) = (each.intro.key_var.as_ref().map(|key| key.as_str()), each.intro.value_var.as_str());
    let (collection, element) = (convert(&each.intro.collection_expr), convert(&each.value_expr));
    let keeps_keys = each.cond.is_none()
        && !each.grouping
        && each
            .key_expr
            .as_ref()
            .is_none_or(|made| key.is_some() && made.as_variable().map(hcl_edit::Ident::as_str) == key);
    // `[for s in subnets : s.id]` is a splat by another name.
    if let Expr::Reference(steps) = &element
        && keeps_keys
        && steps[0].name() == Some(value)
        && steps.iter().all(|step| matches!(step, Step::Key(_)))
    {
        return Expr::Splat(Arc::new(collection), steps[1..].into());
    }
    let elements = Expr::Each(Arc::new(element));
    let deciders = each.key_expr.iter().chain(each.cond.as_ref().map(|filter| &filter.expr)).map(convert);
    let body = Expr::together([
        if each.cond.is_some() { Expr::either([elements]) } else { elements },
        Expr::all(deciders),
    ]);
    looped(&body, (key, value), collection)
}

/// Binds a loop's variables. The result also needs to know how many elements there are.
fn looped(body: &Expr, (key, value): (Option<&str>, &str), collection: Expr) -> Expr {
    let collection = Arc::new(collection);
    let part = |step| Expr::Access(collection.clone(), [step].into());
    // The key goes first, or a collection of the same name would be bound too.
    let body = body
        .bind(key.unwrap_or_default(), &Arc::new(Expr::Constant))
        .bind(value, &Arc::new(part(Step::Every)));
    Expr::together([body, Expr::all([part(Step::Shape)])])
}

fn call(function: &FuncCall) -> Expr {
    let name = if function.name.namespace.is_empty() { function.name.name.as_str() } else { "" };
    let arguments = || function.args.iter().map(convert);
    let written: Vec<&Expression> = function.args.iter().collect();
    match (name, written.as_slice()) {
        _ if VOLATILE.contains(&name) => Expr::all(arguments().chain([Expr::Volatile(Some(name.into()))])),
        _ if function.args.expand_final() => Expr::maybe(arguments()),
        ("length" | "keys", [collection]) => Expr::all([convert(collection).then(&[Step::Shape])]),
        ("one", [collection]) => convert(collection).then(&[Step::Every]),
        ("element", [collection, key]) => indexed(convert(collection), key),
        ("lookup", [collection, key, default @ ..]) => Expr::either(
            default.iter().map(|default| convert(default)).chain([indexed(convert(collection), key)]),
        ),
        _ if TRANSPARENT.contains(&name) => Expr::together(arguments()),
        _ if REARRANGING.contains(&name) => {
            Expr::Each(Arc::new(Expr::together(arguments().map(|argument| argument.then(&[Step::Every])))))
        }
        _ if CHOOSING.contains(&name) => Expr::either(arguments()),
        _ if STRICT.contains(&name) => Expr::all(arguments()),
        _ => Expr::maybe(arguments()),
    }
}

fn traversal(traversal: &Traversal) -> Expr {
    let mut expr = convert(&traversal.expr);
    let mut operators = traversal.operators.iter().map(Decorated::value).peekable();
    while let Some(operator) = operators.next() {
        expr = match operator {
            TraversalOperator::GetAttr(name) => expr.then(&[named(name.as_str())]),
            TraversalOperator::LegacyIndex(index) => expr.then(&[position(**index)]),
            TraversalOperator::Index(key) => indexed(expr, key),
            TraversalOperator::AttrSplat(_) | TraversalOperator::FullSplat(_) => {
                let mut steps = Vec::new();
                while let Some(TraversalOperator::GetAttr(name)) = operators.peek() {
                    steps.push(named(name.as_str()));
                    operators.next();
                }
                let splat = Expr::Splat(Arc::new(expr), steps.into());
                // After `.*` an index picks from the result. After `[*]` it goes into each element.
                let goes_inside =
                    matches!(operator, TraversalOperator::FullSplat(_)) && operators.peek().is_some();
                if goes_inside { Expr::maybe([splat]) } else { splat }
            }
        };
    }
    expr
}

fn position(index: u64) -> Step {
    index.try_into().map_or(Step::Any, |index| Step::Key(Key::Index(index)))
}

fn indexed(collection: Expr, key: &Expression) -> Expr {
    let literal = match key {
        Expression::String(name) => Some(named(name)),
        Expression::Number(number) => number.as_u64().map(position),
        _ => None,
    };
    let key = convert(key);
    let names: Vec<_> =
        if let Expr::Reference(steps) = &key { steps.iter().map(Step::name).collect() } else { Vec::new() };
    let step = match names[..] {
        [Some("count"), Some("index")] | [Some("each"), Some("key")] => Some(Step::OwnKey),
        [Some("each"), Some("value")] => Some(Step::OwnValue),
        _ => literal,
    };
    match step {
        Some(Step::OwnValue) | None => {
            Expr::together([collection.then(&[step.unwrap_or(Step::Any)]), Expr::all([key])])
        }
        Some(step) => collection.then(&[step]),
    }
}
