// Puts a step that has no "about" into sentences, for the reference and the reminder beside the dice.

#include "core/base/Text.h"
#include "core/ruleset/Compiler.h"

#include <QRegularExpression>

namespace warledger::ruleset {
namespace {

QString clausesOf(const Yaml* node);

QString termsOutline(const Yaml& node) {
    QStringList labels;
    for (const Yaml& key : node.keys)
        labels << key.text;
    return node.isMap() ? labels.join(" + ") : node.text;
}

QString rollOutline(const Yaml& node) {
    QString text = fill(Text::tr("roll %1"), node.find("roll")->text);
    if (const Yaml* dice = node.find("dice"))
        text += ", " + dice->text;
    if (const Yaml* added = node.find("add"))
        text += " + " + termsOutline(*added);
    for (const char* test : {"against", "under"}) {
        if (const Yaml* needed = node.find(test))
            text = fill(QLatin1String(test) == "under" ? Text::tr("%1, at or under %2") : Text::tr("%1, against %2"),
                        text, termsOutline(*needed));
    }
    const Yaml* results = node.find("results");
    for (std::size_t at = 0; results && at < results->keys.size(); ++at) {
        if (const QString done = clausesOf(&results->items[at]); !done.isEmpty())
            text += fill(" (%1: %2)", results->keys[at].text, done);
    }
    return text;
}

QString clauseOf(const Yaml& node) {
    if (node.isText()) {
        static const QRegularExpression change("^(?:let )?(.*?) ?([-+]?)= ?(.*)$");
        const QRegularExpressionMatch match = change.match(node.text);
        const QString pattern = match.captured(2) == "+"   ? Text::tr("%1 goes up by %2")
                                : match.captured(2) == "-" ? Text::tr("%1 goes down by %2")
                                                           : Text::tr("%1 is %2");
        return fill(pattern, match.captured(1), match.captured(3));
    }
    if (node.find("roll"))
        return rollOutline(node);
    if (const Yaml* question = node.find("ask"))
        return fill(Text::tr("the table says: %1"), question->text);
    if (const Yaml* track = node.find("pick"))
        return fill(Text::tr("choose the %1"), spaced(track->text));
    if (const Yaml* actions = node.find("choose")) {
        QStringList names;
        for (const Yaml* action : actions->each())
            names << (action->find("action") ? action->find("action")->text : QString());
        return fill(Text::tr("choose from %1"), names.join(", "));
    }
    if (const Yaml* condition = node.find("if")) {
        const QString then = clausesOf(node.find("then"));
        const QString otherwise = clausesOf(node.find("else"));
        return then.isEmpty() && otherwise.isEmpty() ? QString()
               : otherwise.isEmpty()                 ? fill(Text::tr("if %1, %2"), condition->text, then)
                                     : fill(Text::tr("if %1, %2, or else %3"), condition->text, then, otherwise);
    }
    if (const Yaml* group = node.find("each") ? node.find("each") : node.find("eachTarget"))
        return fill(group->text.contains(' ') ? Text::tr("for each of the %1: %2") : Text::tr("for each %1: %2"),
                    group->text, clausesOf(node.find("do")));
    if (const Yaml* body = node.find("do"))
        return node.find("step") ? clausesOf(body) : spaced(body->text);
    return {};
}

QString clausesOf(const Yaml* node) {
    QStringList clauses;
    for (const Yaml* one : node ? node->each() : std::vector<const Yaml*>())
        clauses << clauseOf(*one);
    clauses.removeAll(QString());
    return clauses.join("; ");
}

} // namespace

QString outlineOf(const Yaml& step) {
    const QString text = clauseOf(step);
    return text.isEmpty() ? text : text.left(1).toUpper() + text.mid(1) + '.';
}

} // namespace warledger::ruleset
