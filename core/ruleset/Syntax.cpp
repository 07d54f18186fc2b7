#include "core/ruleset/Syntax.h"

#include "core/base/Text.h"
#include "core/ruleset/Caps.h"

#include <QRegularExpression>
#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/parse_tree.hpp>

namespace warledger::ruleset {
namespace {

namespace grammar {

using namespace tao::pegtl;

/// Remembers how far the reading got, which is where a mistake lies.
struct Input : memory_input<tracking_mode::lazy> {
    using memory_input::memory_input;
    const char* furthest = nullptr;
};

struct Reached {
    using rule_t = Reached;
    using subs_t = empty_list;
    static bool match(Input& input) {
        input.furthest = std::max(input.furthest, input.current());
        return true;
    }
};

struct Gap : seq<star<space>, Reached> {};
struct Letter : sor<alpha, one<'_'>, utf8::range<0xc0, 0x10ffff>> {};
struct Inner : sor<Letter, digit> {};
template <char... Letters>
struct Word : seq<string<Letters...>, not_at<Inner>> {};
template <char... Letters>
struct Key : seq<Word<Letters...>, Gap> {};
template <char Sign>
struct Mark : seq<one<Sign>, Gap> {};

using And = Key<'a', 'n', 'd'>;
using Or = Key<'o', 'r'>;
struct Noun : sor<Word<'u', 'n', 'i', 't', 's'>, Word<'t', 'r', 'o', 'o', 'p', 's'>, Word<'h', 'e', 'r', 'o', 'e', 's'>,
                  Word<'s', 'i', 'd', 'e', 's'>> {};
struct Reserved
    : sor<Noun, Word<'a', 'n', 'd'>, Word<'o', 'r'>, Word<'n', 'o', 't'>, Word<'i', 'f'>, Word<'t', 'h', 'e', 'n'>,
          Word<'e', 'l', 's', 'e'>, Word<'o', 'f'>, Word<'i', 'n'>, Word<'w', 'h', 'e', 'r', 'e'>> {};
struct Plain : seq<not_at<Reserved>, Letter, star<Inner>> {};
struct Dotted : seq<Plain, star<one<'.'>, Letter, star<Inner>>> {};
struct Digits : plus<digit> {};
struct Number : seq<plus<digit>, opt<one<'.'>, plus<digit>>, opt<one<'%'>>, not_at<Letter>> {};

struct Formula;
struct GroupName : seq<opt<Plain, plus<space>>, Noun> {};
struct Group : seq<GroupName, Gap, opt<Key<'w', 'h', 'e', 'r', 'e'>, Formula>> {};
struct Over : seq<Formula, opt<Key<'o', 'f'>, Group>> {};
struct Arguments : seq<Mark<'('>, list<sor<Group, Over>, Mark<','>>, Mark<')'>> {};
struct Reference : seq<Dotted, Gap, opt<Arguments>> {};
struct Atom : sor<seq<Number, Gap>, seq<Mark<'('>, Formula, Mark<')'>>, Reference> {};
struct Negative : seq<Mark<'-'>, Atom> {};
struct Signed : sor<Negative, seq<opt<Mark<'+'>>, Atom>> {};
struct Times : one<'*', '/'> {};
struct Product : seq<Signed, star<Times, Gap, Signed>> {};
struct Plus : one<'+', '-'> {};
struct Sum : seq<Product, star<Plus, Gap, Product>> {};
struct Compares : sor<string<'<', '='>, string<'>', '='>, string<'!', '='>, one<'<', '>', '='>> {};
struct Among : seq<Key<'i', 'n'>, Arguments> {};
struct Comparison : seq<Sum, opt<sor<seq<Compares, Gap, Sum>, Among>>> {};
struct Denial : seq<Key<'n', 'o', 't'>, Comparison> {};
struct Both : list<sor<Denial, Comparison>, And> {};
struct Either : list<Both, Or> {};
struct Conditional : seq<Key<'i', 'f'>, Formula, Key<'t', 'h', 'e', 'n'>, Formula, Key<'e', 'l', 's', 'e'>, Formula> {};
struct Formula : sor<Conditional, Either> {};

struct Let : Key<'l', 'e', 't'> {};
struct Becomes : seq<opt<one<'+', '-'>>, one<'='>> {};
struct Statement : seq<opt<Let>, Reference, Becomes, Gap, Formula> {};

struct Amount : sor<Digits, seq<Mark<'('>, Formula, one<')'>>> {};
struct Explodes : one<'!'> {};
struct Sides : seq<one<'d', 'D'>, Amount> {};
struct Die : seq<opt<Amount>, Sides, opt<Explodes>, Gap> {};
struct Lowest : sor<Key<'l', 'o', 'w', 'e', 's', 't'>, Key<'l', 'e', 's', 's'>> {};
struct Keeping : seq<Key<'k', 'e', 'e', 'p'>, sor<Key<'h', 'i', 'g', 'h', 'e', 's', 't'>, Lowest>, opt<Amount, Gap>> {};
struct Counting : seq<Key<'c', 'o', 'u', 'n', 't'>, Amount, Gap, Or, sor<Key<'m', 'o', 'r', 'e'>, Lowest>> {};
struct Added : seq<at<one<'+', '-'>>, Sum> {};
struct Pool : seq<list<Die, sor<Mark<'+'>, Mark<','>, And>>, opt<sor<Keeping, Counting>>, opt<Added>> {};

struct Whole : sor<seq<one<'f'>, Formula>, seq<one<'g'>, Group>, seq<one<'a'>, Statement>, seq<one<'d'>, Pool>> {};
struct Start : seq<Whole, eof> {};

template <class Rule>
using Kept =
    parse_tree::selector<Rule, parse_tree::store_content::on<
                                   Dotted, Digits, Number, GroupName, Group, Arguments, Reference, Negative, Times,
                                   Plus, Compares, Among, Denial, Conditional, Let, Becomes, Explodes, Sides, Die,
                                   Lowest, Keeping, Counting, Added, Over, Product, Sum, Comparison, Both, Either>>;

} // namespace grammar

using Tree = tao::pegtl::parse_tree::node;

/// The signs that a word processor or a rule book would have.
QString withPlainSigns(QString text) {
    text.replace(u'−', u'-').replace(u'–', u'-').replace(u'×', u'*').replace(u'÷', u'/');
    return text.replace(u'≥', ">=").replace(u'≤', "<=").replace(u'≠', "!=").replace("==", "=");
}

QString contentOf(const Tree& node) {
    return QString::fromUtf8(node.string_view().data(), std::ssize(node.string_view())).trimmed();
}

Expression operationOf(const QString& sign, std::vector<Expression> parts, const QString& source) {
    return {.kind = Expression::Kind::Operation, .text = sign, .parts = std::move(parts), .source = source};
}

Expression expressionOf(const Tree& node);

std::vector<Expression> partsOf(const Tree& node, std::size_t first = 0) {
    std::vector<Expression> parts;
    for (std::size_t at = first; at < node.children.size(); ++at)
        parts.push_back(expressionOf(*node.children[at]));
    return parts;
}

/// Operands with a sign between each two, joined from the left.
Expression chainOf(const Tree& node) {
    Expression left = expressionOf(*node.children.front());
    for (std::size_t at = 1; at + 1 < node.children.size(); at += 2) {
        std::vector<Expression> parts;
        parts.push_back(std::move(left));
        parts.push_back(expressionOf(*node.children[at + 1]));
        left = operationOf(contentOf(*node.children[at]), std::move(parts), contentOf(node));
    }
    return left;
}

Expression expressionOf(const Tree& node) {
    using enum Expression::Kind;
    const QString source = contentOf(node);
    if (node.is_type<grammar::Number>() || node.is_type<grammar::Digits>())
        return {.number = readNumber(source).value_or(caps::value * 1e9), .source = source};
    const Tree& first = *node.children.front();
    const Tree& last = *node.children.back();
    if (node.is_type<grammar::Reference>())
        return {
            .kind = &first == &last ? Name : Call, .text = contentOf(first), .parts = partsOf(last), .source = source};
    if (node.is_type<grammar::Group>())
        return {.kind = Group, .text = contentOf(first).simplified(), .parts = partsOf(node, 1), .source = source};
    if (node.is_type<grammar::Negative>() || node.is_type<grammar::Denial>())
        return operationOf(node.is_type<grammar::Denial>() ? "not" : "negate", partsOf(node), source);
    if (&first == &last)
        return expressionOf(first);
    if (node.is_type<grammar::Conditional>())
        return operationOf("if", partsOf(node), source);
    if (node.is_type<grammar::Both>() || node.is_type<grammar::Either>())
        return operationOf(node.is_type<grammar::Both>() ? "and" : "or", partsOf(node), source);
    if (node.is_type<grammar::Over>())
        return {.kind = Over, .parts = partsOf(node), .source = source};
    if (!last.is_type<grammar::Among>())
        return chainOf(node);
    std::vector<Expression> parts = partsOf(*last.children.front());
    parts.insert(parts.begin(), expressionOf(first));
    return operationOf("in", std::move(parts), source);
}

void refuseIfTooLarge(const QString& text, const Yaml& where) {
    if (text.size() > caps::formulaLength)
        where.refuse(fill(Text::tr("a formula can have at most %1 characters."), caps::formulaLength));
    static const QRegularExpression conditional("\\bif\\b");
    qsizetype depth = 0;
    qsizetype deepest = text.count(conditional);
    for (const QChar sign : text) {
        depth += sign == '(' ? 1 : sign == ')' ? -1 : 0;
        deepest = std::max(deepest, depth);
    }
    if (deepest > caps::formulaDepth)
        where.refuse(
            fill(Text::tr("a formula can have at most %1 ifs, or brackets within brackets."), caps::formulaDepth));
}

/// `what` picks one of the grammar's four ways in. The tree points into `bytes`.
std::unique_ptr<Tree> treeOf(char what, const QString& text, const Yaml& where, const QString& advice,
                             QByteArray& bytes) {
    refuseIfTooLarge(text, where);
    bytes = what + withPlainSigns(text).trimmed().toUtf8();
    grammar::Input input(bytes.constData(), static_cast<std::size_t>(bytes.size()), "");
    input.furthest = bytes.constData() + 1;
    if (std::unique_ptr<Tree> tree = tao::pegtl::parse_tree::parse<grammar::Start, grammar::Kept>(input))
        return tree;
    const QString rest = QString::fromUtf8(bytes.sliced(input.furthest - bytes.constData())).trimmed();
    static const QRegularExpression die("^[0-9]*d[0-9]|^[0-9]+d\\(");
    if (what != 'd' && rest.contains(die))
        where.refuse(Text::tr("a formula cannot roll dice. Make a “roll” first, and use its total."));
    const QString cause = rest.isEmpty() ? fill(Text::tr("“%1” ends too soon."), text)
                                         : fill(Text::tr("“%1” cannot be read from “%2” on."), text, rest);
    where.refuse(advice.isEmpty() ? cause : cause + ' ' + advice, rest.section(' ', 0, 0));
}

} // namespace

Expression readFormula(const QString& text, const Yaml& where) {
    if (text.isEmpty())
        where.refuse(Text::tr("a number or a formula is needed here."));
    QByteArray bytes;
    return expressionOf(*treeOf('f', text, where, {}, bytes)->children.front());
}

Expression readGroup(const QString& text, const Yaml& where) {
    static const QRegularExpression one("^((?:\\w+ )?)(side|unit|troop|hero)(?= where |$)");
    const QRegularExpressionMatch singular = one.match(text);
    QString plural = text;
    if (singular.hasMatch())
        plural.insert(singular.capturedEnd(), singular.captured(2) == "hero" ? "es" : "s");
    QByteArray bytes;
    const QString advice = Text::tr("A group is like “sides”, “own heroes” or “enemy units where hits > 0”.");
    return expressionOf(*treeOf('g', plural, where, advice, bytes)->children.front());
}

Assignment readAssignment(const Yaml& node) {
    QByteArray bytes;
    const std::unique_ptr<Tree> tree =
        treeOf('a', node.asText(), node, Text::tr("A change is like “hits += 1” or “let bonus = 2”."), bytes);
    const std::size_t first = tree->children.size() - 3;
    return {first > 0, expressionOf(*tree->children[first]), contentOf(*tree->children[first + 1]),
            expressionOf(*tree->children[first + 2])};
}

DiceSyntax readDice(const Yaml& node) {
    QByteArray bytes;
    const std::unique_ptr<Tree> tree =
        treeOf('d', node.asText(), node,
               Text::tr("Dice are like “2d6”, “d(skill)!”, “2d20 keep highest” or “(size)d6 count 5 or more”."), bytes);
    const Expression one{.number = 1, .source = "1"};
    DiceSyntax read{.amount = one};
    for (const std::unique_ptr<Tree>& part : tree->children) {
        if (part->is_type<grammar::Added>()) {
            read.added = expressionOf(*part);
            continue;
        }
        const bool isDie = part->is_type<grammar::Die>();
        const bool counts = part->is_type<grammar::Counting>();
        if (isDie)
            read.dice.push_back({one, one});
        else
            read.keep = counts ? Keep::CountAtLeast : Keep::Highest;
        for (const std::unique_ptr<Tree>& piece : part->children) {
            if (piece->is_type<grammar::Lowest>())
                read.keep = counts ? Keep::CountAtMost : Keep::Lowest;
            else if (piece->is_type<grammar::Explodes>())
                read.dice.back().explodes = true;
            else if (piece->is_type<grammar::Sides>())
                read.dice.back().sides = expressionOf(*piece);
            else
                (isDie ? read.dice.back().count : read.amount) = expressionOf(*piece);
        }
    }
    return read;
}

std::optional<Range> readRange(const QString& text) {
    static const QRegularExpression pattern(QRegularExpression::anchoredPattern(
        R"(([-+]?[0-9.]+%?)(?: ?(?:to|-) ?([-+]?[0-9.]+%?)|( or more| or over|\+)|( or less| or under))?)"));
    const QRegularExpressionMatch match = pattern.match(withPlainSigns(text));
    const std::optional<double> first = readNumber(match.captured(1));
    const std::optional<double> second = match.capturedLength(2) > 0 ? readNumber(match.captured(2)) : first;
    if (!first || !second || *second < *first)
        return std::nullopt;
    return Range{match.capturedLength(4) > 0 ? std::nullopt : first,
                 match.capturedLength(3) > 0 ? std::nullopt : second};
}

std::optional<double> readNumber(const QString& text) {
    static const QRegularExpression pattern(
        QRegularExpression::anchoredPattern(R"(([-+]?[0-9]{1,15}(?:\.[0-9]+)?)(%?))"));
    const QRegularExpressionMatch match = pattern.match(withPlainSigns(text).trimmed());
    if (!match.hasMatch())
        return std::nullopt;
    return match.captured(1).toDouble() / (match.capturedLength(2) > 0 ? 100 : 1);
}

std::optional<bool> readYesOrNo(const QString& text) {
    const qsizetype at = QStringList{"no", "yes", "false", "true"}.indexOf(text.toLower());
    return at < 0 ? std::nullopt : std::optional(at % 2 == 1);
}

bool isName(const QString& text) {
    const QByteArray bytes = text.toUtf8();
    grammar::Input input(bytes.constData(), static_cast<std::size_t>(bytes.size()), "");
    return text.size() <= caps::nameLength &&
           tao::pegtl::parse<tao::pegtl::seq<grammar::Plain, tao::pegtl::eof>>(input);
}

} // namespace warledger::ruleset
