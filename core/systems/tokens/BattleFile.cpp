#include "core/systems/tokens/System.h"

#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/exchange/battlefile/RoundReader.h"
#include "core/exchange/battlefile/RoundWriter.h"
#include "core/exchange/battlefile/SystemFile.h"
#include "core/systems/tokens/Choices.h"

namespace warledger::tokens {
namespace {

using namespace battlefile;

/// A level is called by its name, but one with a published name by its key, unless another level is named that.
QStringList levelKeys(const HouseRules& rules) {
    QStringList keys;
    for (const EngagementLevel& level : rules.get<TokenRules>().levels)
        keys << level.name;
    for (qsizetype position = 0; const EngagementLevel& published : publishedLevels()) {
        const QString& key = enumKeys<Engagement>()[position++];
        if (keys.contains(published.name) && !keys.contains(key))
            keys[keys.indexOf(published.name)] = key;
    }
    return keys;
}

class TokenReader : public battlefile::RoundReader {
public:
    using RoundReader::RoundReader;

    void read(const Node& round, const Node& recovery) {
        m_explainUnwanted = std::bind_front(&TokenReader::explainUnwanted, this);
        listRound(round);
        if (!recovery.isAbsent())
            listRecovery(recovery);
        play(round);
    }

private:
    void listRound(const Node& round) {
        round.allowOnly({"engagement", "plans", "attack", "damage", "deeds", "duels", "heal", "potions", "battle",
                         "morale", "actions"});
        addPerHero(round, "engagement", TokenPhase::Engage, [this](const Node& node, HeroIx who) {
            act(node,
                action::Engage{who, static_cast<Engagement>(node.toChoice(levelKeys(m_battle.setup().houseRules)))});
        });
        addPerSide(round, "plans", TokenPhase::Engage,
                   [this](const Node& node, Side side) { act(node, action::AwardPlans{side, valueOf<int>(node)}); });
        addPerHero(round, "attack", TokenPhase::Attack, heroRoll(TokenRoll::Attack));
        addPerHero(round, "damage", TokenPhase::Attack, heroRoll(TokenRoll::Damage));
        addPerHero(round, "deeds", TokenPhase::Attack,
                   [this](const Node& node, HeroIx who) { act(node, action::ChooseDeed{who, valueOf<int>(node)}); });
        for (int number = 0;
             const Node& duel : round["duels"].isAbsent() ? std::vector<Node>() : round["duels"].items())
            listDuel(duel, fill("duels.%1.", ++number));
        for (const auto& [key, remedy] : {std::pair("heal", Remedy::Spell), std::pair("potions", Remedy::Potion)})
            addPerHero(round, key, TokenPhase::Calm, [this, by = remedy](const Node& node, HeroIx who) {
                act(node, action::Heal{who, valueOf<int>(node), by});
            });
        addPerSide(round, "battle", TokenPhase::BattleRoll, sideRoll(TokenRoll::BattleRoll));
        addPerSide(round, "morale", TokenPhase::Morale, sideRoll(TokenRoll::Morale));
    }

    void listDuel(const Node& duel, const QString& path) {
        duel.allowOnly({"hero", "chance", "foe", "result", "hp", "overrule"});
        duel.required("hero");
        if (duel["chance"].isAbsent() || !duel["result"].isAbsent() || !duel["overrule"].isAbsent())
            duel.required("foe");
        const bool fought = !duel["result"].isAbsent() && valueOf<DuelResult>(duel["result"]) == DuelResult::Fought;
        if (fought)
            duel.required("hp");
        else if (!duel["hp"].isAbsent())
            duel["hp"].refuse(Text::tr("hp are given only after a duel that was fought."));

        add(path + "chance", TokenPhase::Duels, duel["chance"],
            [this, duel](const Node& node) { roll(node, {TokenRoll::DuelChance, m_round, hero(duel["hero"]).value}); });
        add(path + "foe", TokenPhase::Duels, duel["foe"], [this, duel](const Node& node) {
            const HeroIx who = hero(duel["hero"]);
            const tokens::State& state = *tokenState(m_battle);
            if (!duel["chance"].isAbsent() && state.heroes[who].now.duel != tokens::DuelStage::HasChance)
                duel.refuse(fill(Text::tr("a %1 gives no chance of a duel at that level of engagement."),
                                 valueOf<int>(duel["chance"])));
            act(node, action::MeetFoe{who, hero(node), flag(duel["overrule"])});
        });
        add(path + "result", TokenPhase::Duels, duel["result"], [this, duel, fought](const Node& node) {
            act(duel, action::SettleDuel{valueOf<DuelResult>(node),
                                         fought ? valueOf<std::array<int, 2>>(duel["hp"]) : std::array<int, 2>{}});
        });
    }

    void listRecovery(const Node& recovery) {
        const std::vector<Node> pair = recovery.items(2);
        for (const Side side : bothSides) {
            const Node dice(pair[side].value(), "recovery, " + m_battle.setup().sides[side].name);
            addRecoveryDice(dice, toText(side + 1),
                            [side](int nth) { return RollKey{TokenRoll::Recovery, 0, side, nth}; });
        }
    }

    void explainUnwanted(const Node& node, std::optional<RollKey> key) const {
        if (key && key->kind == TokenRoll::Damage && m_battle.pendingRoll({TokenRoll::Attack, key->round, key->who}))
            node.refuse(Text::tr("this depends on the hero's attack roll, which is missing."));
    }
};

class TokenWriter : public battlefile::RoundWriter {
public:
    explicit TokenWriter(const Battle& battle) : RoundWriter(battle) {
        m_inAnyOrder = {TokenPhase::Attack, TokenPhase::Duels, Phase::Recovery};
        m_flush = std::bind_front(&TokenWriter::flush, this);
    }
    void put(const Entry& entry) {
        const auto writeOwn = [this](const auto& said) { this->write(said); };
        if (!entry.action.visit(TypeList<action::Roll, action::Engage, action::AwardPlans, action::ChooseDeed,
                                         action::Heal, action::MeetFoe, action::SettleDuel>(),
                                writeOwn))
            putAction();
    }

private:
    void write(const action::Engage& choice) {
        if (choice.hero >= m_heroesAtRoundStart)
            return putAction();
        putPerHero("engagement", choice.hero,
                   levelKeys(m_battle.setup().houseRules).value(static_cast<qsizetype>(choice.level)));
    }

    void write(const action::AwardPlans& award) { putPerSide("plans", award.side, award.plans); }

    void write(const action::ChooseDeed& choice) { putPerHero("deeds", choice.hero, choice.deed); }

    void write(const action::Heal& healing) {
        putPerHero(healing.remedy == Remedy::Potion ? "potions" : "heal", healing.hero, healing.hp);
    }

    QJsonObject& openDuel() {
        std::vector<QJsonObject>& duels = m_lists["duels"];
        if (!m_openDuel || *m_openDuel >= duels.size()) {
            m_openDuel = duels.size();
            duels.emplace_back();
        }
        return duels[*m_openDuel];
    }

    void putInDuel(const QString& key, const QJsonValue& value) {
        openDuel().insert(key, value);
        m_since << fill("duels.%1.%2", m_openDuel.value_or(0) + 1, key);
    }

    void write(const action::MeetFoe& meeting) {
        if (const auto foesChance = m_chances.extract(meeting.foe); foesChance)
            putLoneChance(meeting.foe, foesChance.mapped());
        // A change of foe replaces the first one, unless something came in between.
        if (m_openDuel && (m_since.isEmpty() || m_since.last() != fill("duels.%1.foe", *m_openDuel + 1)))
            m_openDuel.reset();
        openDuel().insert("hero", nameOf(meeting.hero));
        if (const auto chance = m_chances.extract(meeting.hero))
            putInDuel("chance", chance.mapped());
        if (meeting.overrule)
            openDuel().insert("overrule", true);
        putInDuel("foe", nameOf(meeting.foe));
    }

    void write(const action::SettleDuel& duel) {
        putInDuel("result", enumKey(duel.result));
        if (duel.result == DuelResult::Fought)
            openDuel().insert("hp", QJsonArray{duel.hp[0], duel.hp[1]});
        m_openDuel.reset();
    }

    /// A chance that was won is kept for the duel that it leads to.
    void putChance(const action::Roll& roll) {
        if (const auto* chance = m_entry->find<event::DuelChanceRolled>(); chance && chance->success && !m_openDuel)
            m_chances[roll.key.hero()] = roll.value;
        else
            putLoneChance(roll.key.hero(), roll.value);
    }

    void putLoneChance(HeroIx hero, int roll) {
        m_lists["duels"].push_back({{"hero", nameOf(hero)}, {"chance", roll}});
        m_since << fill("duels.%1.chance", m_lists["duels"].size());
    }

    /// Writes the chances that were kept, before anything that could take them away.
    void flush(bool endsStep) {
        if (endsStep)
            m_openDuel.reset();
        for (const auto& [hero, roll] : std::exchange(m_chances, {}))
            putLoneChance(HeroIx(hero), roll);
    }

    void write(const action::Roll& roll) {
        const RollKey& key = roll.key;
        switch (key.kind) {
        case TokenRoll::Attack: return putPerHero("attack", key.hero(), roll.value);
        case TokenRoll::Damage: return putPerHero("damage", key.hero(), roll.value);
        case TokenRoll::Deed: return putPerHero("deeds", key.hero(), roll.value);
        case TokenRoll::DuelChance: return putChance(roll);
        case TokenRoll::BattleRoll: return putPerSide("battle", key.side(), roll.value);
        case TokenRoll::Morale: return putPerSide("morale", key.side(), roll.value);
        case TokenRoll::Recovery: return putRecovery(toText(key.who + 1), roll);
        default: return;
        }
    }

    std::map<std::size_t, int> m_chances; ///< won by these heroes, and not yet used
    std::optional<std::size_t> m_openDuel;
};

QJsonArray tokenRounds(const Battle& battle) {
    std::vector<QJsonObject> rounds;
    PerSide<int> totals{};
    const auto pair = [](const PerSide<int>& values) { return QJsonArray{values[FirstSide], values[SecondSide]}; };
    for (const Entry* entry : battle.entries()) {
        if (const auto* rolled = entry->find<event::SideRolled>())
            totals[rolled->side] = rolled->total;
        if (const auto* losses = entry->find<event::TokensLost>())
            rounds.push_back({{"battleTotal", pair(totals)},
                              {"lost", pair(losses->lost)},
                              {"tokens", pair(losses->tokens)},
                              {"moraleTarget", QJsonArray{QJsonValue(), QJsonValue()}}});
        if (const auto* check = entry->find<event::MoraleChecked>(); check && !rounds.empty()) {
            QJsonArray targets = rounds.back().value("moraleTarget").toArray();
            targets[check->side] = check->target;
            rounds.back().insert("moraleTarget", targets);
        }
    }
    QJsonArray list;
    for (const QJsonObject& round : rounds)
        list.append(round);
    return list;
}

class TokenFile : public SystemFile {
public:
    TokenFile()
        : SystemFile({.file = {"rounds", "recovery"},
                      .side = {"general", "deputy", "morale", "obstacle", "homes", "magicRounds", "tokens"},
                      .actions = {{"engage", {"hero", "level"}},
                                  {"shootGeneral", {"hero", "damage"}},
                                  {"setTokens", {"side", "tokens"}}},
                      .levels = levelKeys}) {}

    void play(const Node& file, Battle& battle) const override {
        const auto read = [&](int number, const Node& round, const Node& recovery) {
            TokenReader(battle, number).read(round, recovery);
        };
        playRounds(file, battle, read, {TokenPhase::BattleRoll, TokenPhase::Morale, Phase::Recovery});
    }

    void write(QJsonObject& file, PerSide<QJsonObject>& /*sides*/, const Battle& battle) const override {
        TokenWriter writer(battle);
        writer.writeRounds(file, [&writer](const Entry& entry) { writer.put(entry); });
        if (std::map<QString, QJsonArray> dice = writer.recovery(); !dice.empty())
            file.insert("recovery", QJsonArray{dice["1"], dice["2"]});
    }

    QJsonObject result(const Battle& battle, const Outcome& outcome) const override {
        const auto figures = [&](Side side) {
            const SideState& own = tokenState(battle)->sides[side];
            return QJsonObject{
                {"startTokens", own.startTokens}, {"endTokens", own.tokens}, {"recovered", own.recovered}};
        };
        return {{"sides", sideResults(battle, outcome, {figures(FirstSide), figures(SecondSide)})},
                {"rounds", tokenRounds(battle)}};
    }
};

} // namespace

const SystemFile& battleFile() {
    static const TokenFile part;
    return part;
}

} // namespace warledger::tokens
