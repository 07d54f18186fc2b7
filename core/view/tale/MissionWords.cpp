// What the PCs set out to do, from the name that the GM gave their mission.

#include "core/base/Text.h"
#include "core/view/tale/Phrases.h"
#include "core/view/tale/TaleWriter.h"

#include <QRegularExpression>

namespace warledger::tale {
namespace {

/// "burn the bridge" for a mission that is called "Burn the bridge", and nothing for one that is no order.
QString asTask(QString name) {
    static const QStringList orders =
        QString(
            "ambush assassinate banish block blow break bring burn capture carry close cross cut defeat defend deliver "
            "destroy disrupt distract drive escort find flood foil free get guard hold infiltrate keep kidnap kill "
            "lead light lower lure open poison protect raid raise reach recover rescue retake sabotage save scale "
            "scout seal secure seize silence sink slay smash spike steal stop storm take topple unmask warn win")
            .split(' ');
    static const QStringList nounLinks{"of", "at", "on", "in", "from"};
    if (name.endsWith('.'))
        name.chop(1);
    // A clause in the present tense would jar in a tale, and is better quoted.
    static const QRegularExpression clause(R"(,|\b(?:is|are|has|have|will|can|before|while|when|which|who|that)\b)");
    const bool isOrder = name.contains(' ') && !name.contains(clause) &&
                         orders.contains(name.section(' ', 0, 0), Qt::CaseInsensitive) &&
                         !nounLinks.contains(name.section(' ', 1, 1));
    return isOrder ? name.front().toLower() + name.mid(1) : QString();
}

} // namespace

void writeMission(TaleWriter& writer, const Moment& task) {
    const QString order = asTask(task.what);
    const bool isDone = task.kind == Moment::Kind::TaskDone;
    // "The broken seal" can be worked into a sentence, and any other name is quoted.
    const bool isMatter =
        task.what.startsWith("The ") && asCommonNoun(task.what) != task.what && !task.what.contains(',');
    const QString what = !order.isEmpty() ? order : isMatter ? asCommonNoun(task.what) : task.what;
    const QString attempt = !order.isEmpty() ? Text::tr("{party} set out to {task}")
                            : isMatter       ? Text::tr("{party} took up the matter of {task}")
                                             : Text::tr("{party} took on the task called “{task}”");
    QString wordings = attempt + (isDone ? Text::tr(", and succeeded") : Text::tr(", but failed"));
    const TaleSentence& last = writer.sentences().back();
    const bool followsFighting =
        last.topic == Topic::Tide || (!last.moments.empty() && last.moments.back().kind != Moment::Kind::Setting);
    // The ending says how a mission went that decided the battle.
    if (writer.facts().plot() == Plot::Errand)
        wordings =
            (followsFighting ? Text::tr("meanwhile, ") : QString()) +
            (!order.isEmpty() ? Text::tr("everything hung on a bid by {party} to {task}")
             : isMatter       ? Text::tr("everything hung on a bid by {party} to settle the matter of {task}")
                        : Text::tr("everything hung on a bid by {party} to carry out the task in hand: “{task}”"));
    else if (followsFighting)
        wordings = Text::tr("while the armies fought, ") + wordings;
    const auto party = [&] {
        const bool isArmys = writer.facts().plot() == Plot::Errand && partyOf(writer.facts(), task.side).empty();
        return isArmys ? writer.cast().side(task.side) : writer.cast().party(task.side, task.entry);
    };
    writer.write({Topic::Moment, task.side, task.round, {task}}, wordings, {{"task", plain(what)}, {"party", party}});
}

} // namespace warledger::tale
