#include "app/cli/Command.h"

#include "core/base/Text.h"
#include "core/base/platform/Console.h"

#include <QJsonDocument>

#include <cstdio>

namespace warledger::cli {
namespace {

/// Whether a terminal would act on the character, and not show it.
bool isControl(QChar character) {
    const char16_t code = character.unicode();
    const bool breaksLineOrTurnsText = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return character.category() == QChar::Other_Control || breaksLineOrTurnsText;
}

QByteArray terminalText(const QString& text) {
    QStringList lines = text.split('\n');
    for (QString& line : lines)
        line = printableLine(line);
    return lines.join('\n').toUtf8();
}

/// Qt escapes only the control characters below the space.
QByteArray terminalJson(const QJsonObject& json) {
    QString text;
    for (const QChar character : QString::fromUtf8(QJsonDocument(json).toJson())) {
        if (character != '\n' && isControl(character))
            text += "\\u" + QString::number(character.unicode(), 16).rightJustified(4, '0');
        else
            text += character;
    }
    return text.toUtf8();
}

QString overview(const std::vector<Command>& commands) {
    QString text = Text::tr("Usage: warledger-cli COMMAND [options]\n\nCommands:\n");
    for (const Command& command : commands)
        text += "  " + (command.name + ' ' + command.arguments.join(' ')).leftJustified(24) + command.summary + '\n';
    return text + Text::tr("\nEvery command takes --json. For the rest, see: warledger-cli COMMAND --help\n");
}

void run(const Command& command, const QStringList& arguments) {
    QCommandLineParser parser;
    parser.setApplicationDescription(command.summary);
    parser.addOptions(command.options);
    parser.addOption({"json", Text::tr("Print JSON.")});
    parser.addOption({{"h", "help"}, Text::tr("Show this help.")});
    const QString usage =
        fill(Text::tr("Usage: warledger-cli %1 %2 [options]"), command.name, command.arguments.join(' '));
    if (!parser.parse(arguments))
        wrongUsage(parser.errorText() + '\n' + usage);
    if (parser.isSet("help"))
        return writeOutput((usage + '\n' + parser.helpText().section('\n', 1)).toUtf8());
    const qsizetype spare = parser.positionalArguments().size() - command.arguments.size();
    if (spare < 0 || (spare > 0 && !command.arguments.join(' ').endsWith("...")))
        wrongUsage(usage);
    command.run(Invocation(parser));
}

} // namespace

QString Invocation::required(const QString& option) const {
    if (value(option).isEmpty())
        wrongUsage(fill(Text::tr("This command needs --%1."), option));
    return value(option);
}

std::optional<quint64> Invocation::number(const QString& option, quint64 least, quint64 most) const {
    if (!has(option))
        return std::nullopt;
    bool isNumber = false;
    const quint64 given = value(option).toULongLong(&isNumber);
    if (!isNumber || given < least || given > most)
        wrongUsage(
            fill(Text::tr("--%1 takes a whole number from %2 to %3, not \"%4\"."), option, least, most, value(option)));
    return given;
}

void Invocation::print(const QJsonObject& json, const QString& text) const {
    writeOutput(has("json") ? terminalJson(json) : terminalText(text.endsWith('\n') ? text : text + '\n'));
}

QString printableLine(QString text) {
    text.removeIf([](QChar character) { return isControl(character) && character.category() == QChar::Other_Format; });
    for (QChar& character : text) {
        if (isControl(character))
            character = character.isSpace() ? QChar(QChar::Space) : QChar(QChar::ReplacementCharacter);
    }
    return text;
}

void wrongUsage(const QString& message) {
    throw Stop{message, 2};
}

void refuse(const QString& file, const QString& cause) {
    throw Stop{file + ": " + cause};
}

void writeOutput(const QByteArray& bytes) {
    if (!writeToStream(stdout, bytes))
        throw Stop{Text::tr("Standard output cannot be written.")};
}

void warn(const QString& text) {
    writeToStream(stderr, terminalText(text) + '\n');
}

int dispatch(const std::vector<Command>& commands, const QStringList& arguments) {
    try {
        QStringList rest = arguments;
        // --json may stand before the command as well as after it.
        const qsizetype position = rest.value(1) == "--json" ? 2 : 1;
        if (rest.size() <= position)
            wrongUsage(overview(commands).trimmed());
        const QString name = rest.takeAt(position);
        const auto command = std::ranges::find(commands, name, &Command::name);
        if (command != commands.end())
            run(*command, rest);
        else if (name == "--help" || name == "-h" || name == "help")
            writeOutput(overview(commands).toUtf8());
        else if (name == "--version")
            writeOutput("warledger-cli " WARLEDGER_VERSION "\n");
        else
            wrongUsage(fill(Text::tr("There is no command \"%1\".\n%2"), name, overview(commands).trimmed()));
        return 0;
    } catch (const Stop& stop) {
        warn(stop.message);
        return stop.exitCode;
    }
}

} // namespace warledger::cli
