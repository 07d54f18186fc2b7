#include "app/cli/Commands.h"
#include "core/base/Text.h"
#include "core/report/Contents.h"
#include "core/report/Export.h"
#include "core/report/Markup.h"
#include "core/ruleset/RuleSet.h"
#include "core/systems/Registry.h"

#include <QFileInfo>
#include <QJsonArray>

namespace warledger::cli {
namespace {

QString ruleSetNamed(const QString& path) {
    for (const ruleset::Preset& preset : ruleset::presets()) {
        if (preset.key == path && !QFileInfo::exists(path))
            return preset.text;
    }
    return orRefuse(ruleset::readRuleSetFile(path), path);
}

void checkRules(const Invocation& call) {
    const QString path = call.argument(0);
    const QString text = ruleSetNamed(path);
    const ruleset::Loaded loaded = ruleset::load(text);
    for (const ruleset::Mistake& mistake : loaded.mistakes) {
        if (&mistake == &loaded.mistakes.back())
            refuse(path, mistake.text());
        warn(fill("%1: %2", path, mistake.text()));
    }
    if (call.has("text"))
        return writeOutput(text.toUtf8());
    const auto [system, rules] = systemPlaying(text);
    const Report reference = rulesReference(system, rules, Audience::Gm);
    if (call.has("pdf"))
        orRefuse(savePdf(reference, call.required("pdf"), usualPaper()), call.required("pdf"));
    QJsonArray steps;
    for (const ruleset::StepCode& step : loaded.rules->steps)
        steps << step.name;
    QJsonObject values;
    for (const auto& [key, kind] :
         {std::pair("side", Roller::Side), std::pair("troop", Roller::Unit), std::pair("hero", Roller::Hero)}) {
        QJsonArray keys;
        for (const ruleset::Quantity& value : loaded.rules->sheets[kind].values)
            keys << value.key;
        values.insert(key, keys);
    }
    const QString printed = orRefuse(markdownOf(reference, {}), path).text;
    call.print({{"name", loaded.rules->name}, {"steps", steps}, {"values", values}, {"reference", printed}},
               printed.trimmed());
}

} // namespace

Command rulesCommand() {
    return {"rules",
            Text::tr("Check a rule set, or a preset by its name, and print its reference."),
            {"FILE"},
            {{"pdf", Text::tr("Also write the reference as a PDF."), "FILE"},
             {"text", Text::tr("Print the rule set itself in place of its reference, to copy and change.")}},
            checkRules};
}

} // namespace warledger::cli
