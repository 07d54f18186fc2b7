#include "core/ruleset/RuleSet.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/ruleset/Compiler.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringDecoder>

#include <cmath>
#include <list>
#include <mutex>

namespace warledger::ruleset {

QString Quantity::text(double value) const {
    switch (form) {
    case Form::Bonus: return (value < 0 ? "" : "+") + figureOf(value);
    case Form::Die: return 'd' + figureOf(value);
    case Form::Choice: return spaced(stored(value));
    case Form::YesOrNo: return value != 0 ? Text::tr("yes") : Text::tr("no");
    default: return figureOf(value);
    }
}

QString Quantity::stored(double value) const {
    if (form == Form::YesOrNo)
        return value != 0 ? "yes" : "no";
    for (const QString& choice : choices) {
        if (form == Form::Choice && numberOfWord(choice) == value)
            return choice;
    }
    return figureOf(value).replace(u'−', u'-');
}

Result<double> Quantity::read(const QString& text) const {
    const QString typed = text.trimmed();
    std::optional<double> value;
    if (form == Form::YesOrNo) {
        value = readYesOrNo(typed);
    } else if (form == Form::Choice) {
        for (const QString& choice : choices) {
            if (spaced(choice) == spaced(typed) || choice.compare(typed, Qt::CaseInsensitive) == 0)
                value = numberOfWord(choice);
        }
    } else {
        value = readNumber(form == Form::Die && typed.startsWith('d', Qt::CaseInsensitive) ? typed.mid(1) : typed);
    }
    if (!value || std::abs(fitted(*value) - *value) > 1e-9)
        return fail(fill(Text::tr("%1 must be %2, not “%3”."), title, rangeText(), typed.left(caps::nameLength)));
    return *value;
}

double Quantity::fitted(double value) const {
    if (form == Form::YesOrNo)
        return value != 0 ? 1 : 0;
    if (!choices.isEmpty()) {
        const auto numberOf = [this](const QString& choice) {
            return form == Form::Choice ? numberOfWord(choice) : choice.toDouble();
        };
        return numberOf(*std::ranges::min_element(
            choices, {}, [&](const QString& choice) { return std::abs(numberOf(choice) - value); }));
    }
    constexpr double places = Decimal::scale;
    const double near = form == Form::Number ? roundedExactly(value * places) / places : roundedExactly(value);
    return std::max(least.value_or(-caps::value), std::min(near, most.value_or(caps::value)));
}

QString Quantity::rangeText() const {
    if (form == Form::YesOrNo)
        return Text::tr("yes or no");
    if (!choices.isEmpty())
        return fill(Text::tr("one of %1"), choices.join(", "));
    const QString number = form == Form::Number ? Text::tr("a number") : Text::tr("a whole number");
    if (least && most)
        return fill(Text::tr("%1 from %2 to %3"), number, figureOf(*least), figureOf(*most));
    if (least || most)
        return fill(least ? Text::tr("%1 from %2 up") : Text::tr("%1 up to %2"), number,
                    figureOf(least.value_or(most.value_or(0))));
    return number;
}

double RuleSet::workFor(std::size_t units, std::size_t heroes) const {
    double sum = 0;
    for (const auto& [powers, times] : work)
        sum += times * std::pow(units, powers.first) * std::pow(heroes, powers.second);
    return sum;
}

bool RuleSet::has(StepCode::Part part) const {
    return std::ranges::count(steps, part, &StepCode::part) > 0;
}

Result<std::shared_ptr<const RuleSet>> Loaded::result() const {
    if (rules)
        return rules;
    QStringList lines;
    for (const Mistake& mistake : mistakes)
        lines << mistake.text();
    return fail(lines.join('\n'));
}

Loaded load(const QString& text) {
    constexpr std::size_t remembered = 16;
    static std::mutex mutex;
    static std::list<std::pair<QString, Loaded>> latest;
    const std::scoped_lock lock(mutex);
    if (const auto found = std::ranges::find(latest, text, &std::pair<QString, Loaded>::first); found != latest.end())
        latest.splice(latest.begin(), latest, found);
    else
        latest.emplace_front(text, Compiler(text).result());
    if (latest.size() > remembered)
        latest.pop_back();
    return latest.front().second;
}

Result<QString> readRuleSetFile(const QString& path) {
    const Result<QByteArray> bytes = readFile(path, 2 * qint64{caps::bytes});
    WL_TRY(bytes);
    QStringDecoder decoder(QStringConverter::encodingForData(*bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder(*bytes);
    if (decoder.hasError() || text.contains(QChar(0)))
        return fail(Text::tr("This is not text in UTF-8. Save it with that encoding."));
    return text.replace("\r\n", "\n").replace('\r', '\n').replace(QChar::Nbsp, ' ');
}

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all = [] {
        std::vector<Preset> found;
        for (const QFileInfo& file : QDir(":/rulesets").entryInfoList(QDir::Files))
            found.push_back({file.baseName(), readRuleSetFile(file.filePath()).value_or(QString())});
        std::ranges::sort(found, {}, [](const Preset& preset) { return preset.text.size(); });
        return found;
    }();
    return all;
}

Result<QString> withSetting(const RuleSet& rules, const Setting& setting, const QString& value) {
    static const QRegularExpression plain(QRegularExpression::anchoredPattern("[-+−–.%\\w ]+"),
                                          QRegularExpression::UseUnicodePropertiesOption);
    const QString typed = value.trimmed();
    if (!plain.match(typed).hasMatch())
        return fail(
            fill(Text::tr("“%1” cannot stand here. Type a number, a range or a word."), typed.left(caps::nameLength)));
    std::map<qsizetype, std::pair<QString, QString>, std::greater<>> changes{{setting.offset, {setting.text, typed}}};
    const std::optional<Range> before = readRange(setting.text);
    const std::optional<Range> after = readRange(typed);
    for (const Setting& other : rules.settings) {
        std::optional<Range> range = readRange(other.text);
        if (!before || !after || !range || setting.table < 0 || other.table != setting.table ||
            setting.column + other.column > 0)
            continue;
        if (before->most && after->most && range->least == *before->most + 1)
            range->least = *after->most + 1;
        else if (before->least && after->least && range->most == *before->least - 1)
            range->most = *after->least - 1;
        else
            continue;
        const QString least = QString::number(range->least.value_or(0));
        const QString most = QString::number(range->most.value_or(0));
        changes[other.offset] = {other.text, !range->most    ? least + " or more"
                                             : !range->least ? most + " or less"
                                             : least == most ? least
                                                             : least + " to " + most};
    }
    QByteArray bytes = rules.text.toUtf8();
    for (const auto& [offset, change] : changes)
        bytes.replace(offset, change.first.toUtf8().size(), change.second.toUtf8());
    const QString text = QString::fromUtf8(bytes);
    const Loaded loaded = load(text);
    if (!loaded.rules)
        return fail(loaded.mistakes.front().text());
    return text;
}

QString renamed(const RuleSet& rules, const QString& name) {
    const auto inQuotes = [](QString text) {
        static const QRegularExpression plain(R"(^\w[\w ()&'-]*$)");
        return plain.match(text).hasMatch() ? text : '\'' + text.replace('\'', "''") + '\'';
    };
    static const QRegularExpression line(R"(^(name|basedOn) *:.*\n( +\S.*\n)*)", QRegularExpression::MultilineOption);
    QString text = rules.text + (rules.text.endsWith('\n') ? "" : "\n");
    const qsizetype first = std::max<qsizetype>(0, text.indexOf(line));
    return text.remove(line).insert(first,
                                    fillExactly("name: %1\nbasedOn: %2\n", inQuotes(name), inQuotes(rules.game)));
}

double numberOfWord(const QString& word) {
    // Far above any figure of a game, so that a word is never taken for one.
    constexpr double offset = 2e9;
    const QByteArray bytes = word.toUtf8();
    return offset + numberOfName({bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

QString figureOf(double number) {
    constexpr double largest = 1e14;
    const double scaled = roundedExactly(std::min(std::abs(number), largest) * Decimal::scale);
    const QString digits = Decimal::fromScaled(static_cast<qint64>(scaled)).toString();
    return number < 0 && scaled > 0 ? u'−' + digits : digits;
}

QString spaced(const QString& name) {
    static const QRegularExpression joint("(?<=\\p{Ll})(?=\\p{Lu})|_");
    return QString(name).replace(joint, " ").toLower();
}

double roundedExactly(double number) {
    return std::floor(number + 0.5 + std::min(1e-6, 1e-13 * std::max(1.0, std::abs(number))));
}

} // namespace warledger::ruleset
