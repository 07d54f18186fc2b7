#include "core/campaign/War.h"
#include "tests/core/storage/Scratch.h"

#include <rapidcheck.h>

using namespace warledger;
using namespace warledger::test;

namespace {

Status rollOne(Battle& battle) {
    const std::vector<PendingRoll> allPending = battle.pendingRolls();
    if (const auto pending = std::ranges::find(allPending, false, &PendingRoll::optional); pending != allPending.end())
        return battle.act(battle.appRoll(*pending));
    return autoPlay(battle, Reach::Round);
}

/// All but the steps that wait after a log's cursor.
QByteArray whatStands(const Document& document) {
    Campaign campaign = must(document.withLogs());
    const BattleLogs logs = campaign.attachedLogs();
    for (const auto& [id, log] : logs)
        campaign.attachLog(id, {log->setup, {log->steps.begin(), log->steps.begin() + log->cursor}, log->cursor});
    return must(exportCampaign(campaign));
}

enum MoveKind : quint8 {
    Write,
    Advance,
    Begin,
    Die,
    Retype,
    Finish,
    Back,
    Apply,
    Reopen,
    Replan,
    Delete,
    Undo,
    Redo,
    Kinds
};

struct Doing {
    MoveKind kind = Write;
    int choice = 0;
    qint64 firstId = 0; ///< an undone row's id is not given out again, so a replay is told where to go on
};

/// Many are refused, which must leave no trace.
Status perform(Document& document, const Doing& doing) {
    const Table<BattleRecord>& battles = document.campaign().battles();
    const BattleId id = battles.isEmpty() ? BattleId() : std::next(battles.begin(), doing.choice % battles.size())->id;
    const Result<Battle> battle = document.battle(id);
    const auto change = [&](const Document::Edit& edit) {
        return document.change(QString::number(doing.kind), [&](Campaign& campaign) {
            while (campaign.nextSequence() < doing.firstId) {
            }
            return edit(campaign);
        });
    };
    switch (doing.kind) {
    case Write:
        return change([&](Campaign& campaign) {
            campaign.put(JournalNote{.text = QString::number(doing.choice)});
            return Status();
        });
    case Advance: return change([](Campaign& campaign) { return advanceTo(campaign, campaign.today() + 1); });
    case Begin:
        return change([&](Campaign& campaign) {
            return joinBattle(campaign, "Again", static_cast<quint64>(doing.choice)).map([](BattleId) {});
        });
    case Die: return document.play(id, rollOne);
    case Retype:
        return document.play(id, [](Battle& fought) {
            fought.undo();
            return autoPlay(fought, Reach::Round);
        });
    case Finish: return playOn(document, id, Reach::Battle);
    case Back: return document.stepBack(id);
    case Reopen: return change([&](Campaign& campaign) { return reopenBattle(campaign, id); });
    case Delete: return change([&](Campaign& campaign) { return deleteBattle(campaign, id); });
    case Undo: return document.undo();
    case Redo: return document.redo();
    default: break;
    }
    WL_TRY(battle);
    if (doing.kind == Replan)
        return change([&](Campaign& campaign) { return replanBattle(campaign, id, battle->setup()); });
    return change(
        [&](Campaign& campaign) { return applyAftermath(campaign, proposeAftermath(campaign, id, *battle), *battle); });
}

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT

    int cursor() const { return must(m_document->battle(m_bridge)).cursor(); }

    Campaign m_war;
    BattleId m_ford;
    BattleId m_bridge;
    std::unique_ptr<Document> m_document;

private slots:
    void initTestCase() {
        m_war = smallWar();
        m_ford = battleNamed(m_war, "Ford");
        m_bridge = battleNamed(m_war, "Bridge");
    }
    void init() { m_document = Document::inMemory(m_war); }

    void anyMixEqualsTheSameWithTheUndoneLeftOut() {
        std::array<int, Kinds> undoneOfKind{};
        QVERIFY(rc::check([&] {
            const std::unique_ptr<Document> document = Document::inMemory(m_war);
            std::vector<Doing> done;
            std::vector<Doing> undone;
            int events = 0;
            std::optional<bool> wentBack;
            connect(document.get(), &Document::historyChanged, [&] { ++events; });
            connect(document.get(), &Document::travelled, [&](const Act&, bool back) { wentBack = back; });
            // Undo and redo come three times as often as the others.
            const auto numbers = rc::gen::resize(100, rc::gen::inRange(0, 100 * (Kinds + 4)));
            for (const int number : *rc::gen::container<std::vector<int>>(30, numbers)) {
                const int kind = number % (Kinds + 4);
                const Doing doing{static_cast<MoveKind>(kind < Kinds       ? kind
                                                        : kind < Kinds + 3 ? Undo
                                                                           : Redo),
                                  number / (Kinds + 4), Campaign(document->campaign()).nextSequence()};
                events = 0;
                wentBack.reset();
                const Status status = perform(*document, doing);
                RC_ASSERT(status.has_value() || (events == 0 && doing.kind < Undo));
                if (wentBack) {
                    std::vector<Doing>& from = *wentBack ? done : undone;
                    RC_ASSERT(!from.empty());
                    undoneOfKind[from.back().kind] += *wentBack ? 1 : 0;
                    (*wentBack ? undone : done).push_back(from.back());
                    from.pop_back();
                } else if (events > 0) {
                    done.push_back(doing);
                    undone.clear();
                }
                RC_ASSERT(document->canUndo() == !done.empty());
                RC_ASSERT(document->canRedo() == !undone.empty());
            }
            const std::unique_ptr<Document> straight = Document::inMemory(m_war);
            for (const Doing& doing : done)
                must(perform(*straight, doing));
            RC_ASSERT(whatStands(*document) == whatStands(*straight));
            RC_ASSERT(audit(must(document->withLogs())).errors.isEmpty());
        }));
        for (int kind = 0; kind < Undo; ++kind)
            QVERIFY2(undoneOfKind[kind] > 0, qPrintable(QString::number(kind)));
    }

    void undoTakesBackOneDieAndNotTheBattle() {
        const BattleId id = must(m_document->make("Begin", [](Campaign& war) { return joinBattle(war, "Wood", 3); }));
        for (int die = 0; die < 3; ++die)
            must(m_document->play(id, rollOne));
        QCOMPARE(m_document->lastAct()->battle, id);
        must(m_document->undo());
        QCOMPARE(must(m_document->battle(id)).cursor(), 3);
    }

    void undoingAReopeningBringsBackTheOldDice() {
        const QByteArray before = whatStands(*m_document);
        must(m_document->change("Reopen", [&](Campaign& war) { return reopenBattle(war, m_ford); }));
        QCOMPARE(m_document->undoLabel(), "Reopen");
        while (must(m_document->battle(m_ford)).canUndo())
            must(m_document->stepBack(m_ford));
        must(playOn(*m_document, m_ford, Reach::Round));
        while (m_document->undoLabel() != "Reopen")
            must(m_document->undo());
        must(m_document->undo());
        QCOMPARE(whatStands(*m_document), before);
    }

    void aDieTypedByMistakeDoesNotCostTheStepsAhead() {
        must(playOn(*m_document, m_bridge, Reach::Battle));
        must(writeNote(*m_document, "Between"));
        const QByteArray before = whatStands(*m_document);
        must(m_document->stepBack(m_bridge));
        VERIFY_CONTAINS(m_document->undoLabel(), "Step back");
        must(m_document->play(m_bridge, rollOne));
        must(m_document->undo());
        must(m_document->stepForward(m_bridge));
        QCOMPARE(whatStands(*m_document), before);
    }

    void aBattlesStepsUndoAcrossARestart() {
        must(m_document->play(m_bridge, rollOne));
        must(m_document->play(m_bridge, rollOne));
        must(m_document->undo());
        const auto restart = [&] {
            m_document = Document::inMemory(must(m_document->withLogs()));
            m_document->setBattleInHand(m_bridge);
        };
        restart();
        QCOMPARE(cursor(), 3);
        must(m_document->redo());
        QVERIFY(cursor() == 4 && !m_document->canRedo());
        for (int step = 0; step < 3; ++step)
            must(m_document->undo());
        QVERIFY(cursor() == 1 && !m_document->canUndo());
        must(m_document->redo());
        QCOMPARE(cursor(), 2);

        // What was done since comes first, and leaves nothing to redo.
        restart();
        must(writeNote(*m_document, "Later"));
        QVERIFY(!m_document->canRedo());
        must(m_document->undo());
        QVERIFY(cursor() == 2 && m_document->campaign().journal().isEmpty());
        must(m_document->undo());
        QCOMPARE(cursor(), 1);

        m_document->setBattleInHand(m_ford);
        QVERIFY(!m_document->canUndo());
    }

    void anUndoThatCannotBeWrittenCanBeTriedAgain() {
        must(m_document->play(m_bridge, rollOne));
        auto& store = static_cast<MemoryStore&>(m_document->store());
        store.refuseWrites("Full");
        QCOMPARE(refusal(m_document->undo()), "Full");
        QVERIFY(cursor() == 3 && !m_document->canRedo());
        store.refuseWrites({});
        must(m_document->undo());
        QCOMPARE(cursor(), 2);
    }

    void diceDoNotPushEditsOutOfTheHistory() {
        must(writeNote(*m_document, "First"));
        for (int move = 0; move < 300; ++move)
            must(m_document->play(m_bridge, [move](Battle& battle) {
                battle.seek(1 + move % 2);
                return Status();
            }));
        while (m_document->canUndo())
            must(m_document->undo());
        QVERIFY(m_document->campaign().journal().isEmpty());
    }
};

QTEST_GUILESS_MAIN(HistoryTest)
#include "HistoryTest.moc"
