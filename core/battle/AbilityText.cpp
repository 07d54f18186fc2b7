// An ability's short form: a name, a colon, an effect, and then in any order whom it is on, when and how often.

#include "core/battle/Ability.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Setup.h"

#include <QRegularExpression>

namespace warledger {
namespace {

QRegularExpression phrase(const QString& pattern) {
    return QRegularExpression("(?<![\\w+-])(?:" + pattern + ")(?!\\w)", QRegularExpression::CaseInsensitiveOption);
}

struct KindWords {
    const char* written;
    const char* pattern;
};
/// By UnitKind.
constexpr KindWords kindWords[] = {{"foot", "foot|infantry"},
                                   {"big monsters", "big(?: monsters?)?"},
                                   {"archers", "archers?"},
                                   {"flyers", "fl[yi]ers?"},
                                   {"cavalry", "cavalry|riders?|horse"},
                                   {"fast monsters", "fast(?: monsters?)?"},
                                   {"siege engines", "siege(?: engines?)?"}};

QString kindsPattern() {
    QStringList any;
    for (const KindWords& words : kindWords)
        any << words.pattern;
    return fillExactly("((?:%1)(?:(?:,? or |,? and |, ?|/)(?:%1)(?!\\w))*)", any.join('|'));
}

QString kindsText(const std::vector<UnitKind>& kinds) {
    QStringList words;
    for (const UnitKind kind : kinds)
        words << kindWords[static_cast<std::size_t>(kind)].written;
    return words.join(" or ");
}

/// Takes each phrase that it knows out of the text, and refuses what is left.
class AbilityReader {
public:
    AbilityReader(const QString& name, QString text, AbilityOwner owner)
        : m_ability{.name = name}, m_rest(std::move(text)), m_owner(owner) {}

    Result<Ability> read() {
        const bool isAction = readLimits();
        const std::optional<AbilityTiming> timing = readTiming();
        const std::optional<AbilityTarget> on = readTargets();
        if (!readEffect())
            return fail(Text::tr("Say what it does, such as \"2 hits\", \"restore 1\", \"disarray\", \"rally\", "
                                 "\"+2 attack\" or \"strikes back at cavalry\"."));
        static const QRegularExpression against = phrase("(?:against|vs\\.?) " + kindsPattern());
        if (take(against))
            readKinds();
        static const QRegularExpression filler("^[ ,.()]+|[ ,.()]+$");
        if (const QString left = m_rest.remove(filler).simplified(); !left.isEmpty())
            return fail(fill(Text::tr("\"%1\" is not understood."), left.left(60)));

        const bool stands = isPermission(m_ability.effect) ||
                            (isModifier(m_ability.effect) && !isAction && m_owner == AbilityOwner::Troops);
        m_ability.timing = timing.value_or(stands ? AbilityTiming::Standing : AbilityTiming::Action);
        m_ability.on = on.value_or(possibleTargets(m_ability, m_owner).front());
        if (m_owner == AbilityOwner::Hero && !m_ability.level)
            m_ability.level = 1;
        return m_ability;
    }

private:
    bool take(const QRegularExpression& pattern) {
        const QRegularExpressionMatch match = pattern.match(m_rest);
        if (!match.hasMatch())
            return false;
        m_taken = match.lastCapturedIndex() > 0 ? match.captured(match.lastCapturedIndex()).toLower() : QString();
        m_rest = m_rest.first(match.capturedStart()) + ',' + m_rest.sliced(match.capturedEnd());
        return true;
    }
    /// The figure in the phrase that was last taken, or 1 if it had none.
    int figure() const { return m_taken.isEmpty() ? 1 : m_taken.toInt(); }

    void readKinds() {
        for (const UnitKind kind : allOf<UnitKind>()) {
            if (m_taken.contains(QRegularExpression(kindWords[static_cast<std::size_t>(kind)].pattern)))
                m_ability.kinds.push_back(kind);
        }
    }

    /// Returns whether the text says anything that only an action can have.
    bool readLimits() {
        static const QRegularExpression uses =
            phrase(R"((?:once|(\d{1,6}) (?:uses?|times))(?: (?:a|per) (?:battle|day))?)");
        static const QRegularExpression twice = phrase("twice(?: (?:a|per) (?:battle|day))?");
        static const QRegularExpression every = phrase(R"(every (\d{1,6}) rounds?)");
        static const QRegularExpression onDie = phrase("recharges?(?: on)? ([2-5])(?:-6|\\+)|recharges?(?: on)? (6)");
        static const QRegularExpression free = phrase("free(?: action)?");
        static const QRegularExpression level = phrase(R"(level (\d{1,6}))");
        static const QRegularExpression lasting = phrase(R"(for (?:a|one|(\d{1,6})) rounds?)");
        static const QRegularExpression whole = phrase("for the (?:rest of the )?battle");
        const QString before = m_rest;
        if (take(uses))
            m_ability.uses = figure();
        else if (take(twice))
            m_ability.uses = 2;
        // A recharge on a d6 becomes its average wait, rounded up.
        if (take(every))
            m_ability.recharge = figure() == 1 ? std::nullopt : std::optional(figure());
        else if (take(onDie))
            m_ability.recharge = static_cast<int>(divideRoundingUp(6, 7 - figure()));
        m_ability.isFree = take(free);
        if (take(level))
            m_ability.level = figure();
        if (take(lasting))
            m_ability.rounds = figure();
        else
            take(whole);
        return m_rest != before;
    }

    std::optional<AbilityTiming> readTiming() {
        static const QRegularExpression each = phrase("(?:each|every|a|per) round");
        static const QRegularExpression opening =
            phrase(R"(in round 1|in (?:the|its|their) first (?:(\d{1,6}) )?rounds?)");
        if (take(each))
            return AbilityTiming::EachRound;
        if (m_ability.rounds || !take(opening))
            return std::nullopt;
        m_ability.rounds = figure();
        return AbilityTiming::Standing;
    }

    std::optional<AbilityTarget> readTargets() {
        const auto whom = [](const char* one, const char* many) {
            return std::array{
                phrase(fillExactly("(?:(?:on|to|for) )?(?:an? |one |1 )?(?:%1)", QString(one))),
                phrase(fillExactly(R"((?:(?:on|to|for) )?(?:all |(?:up to )?([1-9]\d{0,5}) )?(?:%1))", QString(many)))};
        };
        static const QRegularExpression self = phrase("(?:(?:on|to|for) )?(?:itself|self|themselves)");
        static const auto foes = whom("foe|enemy", "foes|enemies");
        static const auto friends = whom("friend|ally", "friends|allies");
        if (take(self))
            return AbilityTarget::Self;
        for (const AbilityTarget on : {AbilityTarget::Foes, AbilityTarget::Friends}) {
            const auto& [one, many] = on == AbilityTarget::Foes ? foes : friends;
            if (take(one))
                return on;
            if (take(many)) {
                m_ability.targets = m_taken.isEmpty() ? Ability::all : figure();
                return on;
            }
        }
        return std::nullopt;
    }

    bool readEffect() {
        using enum AbilityEffect;
        static const std::pair<AbilityEffect, QRegularExpression> effects[] = {
            {Armour, phrase(R"(([+-]\d{1,6}) (?:to )?(?:ac|armou?r(?: class)?))")},
            {Morale, phrase(R"(([+-]\d{1,6}) (?:to )?morale)")},
            {Attack, phrase(R"(([+-]\d{1,6})(?: (?:to )?attacks?| to hit)?)")},
            {Hits, phrase(R"((?:an?|one|(\d{1,6})) hits?)")},
            {Restore, phrase(R"((?:restore|heal|regain)s?(?: (\d{1,6}))?(?: hd)?)")},
            {Disarray, phrase("disarray")},
            {Rally, phrase("rally|rallies")},
            {Remove, phrase("removes?|removal")},
            {Reach, phrase("(?:reach(?:es)?|may attack) " + kindsPattern())},
            {StrikeBack, phrase("strikes? back (?:at|against) " + kindsPattern())},
            {NightSight, phrase("sees? in the dark|darkvision|infravision")}};
        for (const auto& [effect, pattern] : effects) {
            if (!take(pattern))
                continue;
            m_ability.effect = effect;
            if (hasAmount(effect))
                m_ability.amount = figure();
            else
                readKinds();
            return true;
        }
        return false;
    }

    Ability m_ability;
    QString m_rest;
    QString m_taken;
    AbilityOwner m_owner;
};

/// Gives the whole short form for a word that is enough by itself, and otherwise the text as it is.
QString spelledOut(const QString& text) {
    static const std::pair<QRegularExpression, const char*> usual[] = {
        {phrase("^regenerat(?:es?|ing|ion)$"), "Regeneration: restore 1 each round"},
        {phrase("^(?:causes? )?fear$"), "Fear: -1 morale to all foes"},
        {phrase("^charges?$"), "Charge: +2 attack in the first round"},
        {phrase("^(?:breath|breathes? fire)$"), "Breath: 2 hits on 2 foes, every 3 rounds"},
        {phrase("^(?:sees? in the dark|darkvision|infravision)$"), "Night sight: sees in the dark"}};
    for (const auto& [word, form] : usual) {
        if (word.match(text).hasMatch())
            return form;
    }
    return text;
}

Result<Ability> readAbility(const QString& typed, AbilityOwner owner) {
    static const QRegularExpression firstFigure(R"( (?=[+−-]?\d))");
    const QString text = owner == AbilityOwner::Troops ? spelledOut(typed) : typed;
    const qsizetype end = text.contains(':') ? text.indexOf(':') : text.indexOf(firstFigure);
    const QString name = text.left(end).trimmed();
    if (end <= 0 || !std::ranges::any_of(name, [](QChar each) { return each.isLetterOrNumber(); }))
        return fail(
            fill(Text::tr("\"%1\" needs a name and an effect, as in \"Breath: 2 hits on 2 foes\"."), typed.left(60)));
    const QString rest = text.sliced(end + 1).replace(QChar(0x2212), '-').replace(QChar(0x2013), '-');
    return AbilityReader(name, rest, owner).read().map_error([&](const Error& error) {
        return about(name, fail(error.message)).error();
    });
}

QString effectText(const Ability& ability) {
    const QString modifier = fillExactly(ability.amount < 0 ? "%1" : "+%1", ability.amount);
    switch (ability.effect) {
    case AbilityEffect::Hits: return fillExactly(ability.amount == 1 ? "%1 hit" : "%1 hits", ability.amount);
    case AbilityEffect::Restore: return fillExactly("restore %1 HD", ability.amount);
    case AbilityEffect::Attack: return modifier + " attack";
    case AbilityEffect::Armour: return modifier + " AC";
    case AbilityEffect::Morale: return modifier + " morale";
    case AbilityEffect::Reach: return "may attack " + kindsText(ability.kinds);
    case AbilityEffect::StrikeBack: return "strikes back at " + kindsText(ability.kinds);
    case AbilityEffect::NightSight: return "sees in the dark";
    default: return enumKey(ability.effect);
    }
}

QString targetsText(const Ability& ability) {
    if (ability.level || (ability.on == AbilityTarget::Self && ability.timing != AbilityTiming::Action))
        return {};
    const QString joint = isModifier(ability.effect) || ability.effect == AbilityEffect::Restore ? " to " : " on ";
    if (ability.on == AbilityTarget::Self)
        return joint + "itself";
    const QString whom = ability.on == AbilityTarget::Foes ? " foe" : " friend";
    if (ability.targets == 1)
        return joint + 'a' + whom;
    return joint + (ability.targets == Ability::all ? QString("all") : toText(ability.targets)) + whom + 's';
}

QString timingText(const Ability& ability) {
    const QString rounds = ability.rounds == 1 ? " round" : " rounds";
    if (ability.timing == AbilityTiming::EachRound)
        return " each round";
    if (ability.timing == AbilityTiming::Standing && ability.rounds)
        return " in the first" + (ability.rounds == 1 ? QString() : ' ' + toText(*ability.rounds)) + rounds;
    if (ability.timing == AbilityTiming::Action && isModifier(ability.effect))
        return ability.rounds ? " for " + toText(*ability.rounds) + rounds : QString(" for the battle");
    return {};
}

} // namespace

QString shortForm(const Ability& ability) {
    QString text = effectText(ability) + targetsText(ability);
    if (!ability.kinds.empty() && !isPermission(ability.effect))
        text += " against " + kindsText(ability.kinds);
    text += timingText(ability);
    if (ability.uses)
        text += ability.uses == 1 ? QString(", once") : fillExactly(", %1 uses", *ability.uses);
    if (ability.recharge)
        text += fillExactly(", every %1 rounds", *ability.recharge);
    if (ability.isFree)
        text += ", free";
    if (ability.level)
        text += fillExactly(", level %1", *ability.level);
    return ability.name + ": " + text;
}

QString shortForm(const Abilities& abilities, const QString& separator) {
    QStringList forms;
    for (const Ability& ability : abilities)
        forms << shortForm(ability);
    return forms.join(separator);
}

Result<Abilities> readAbilities(const QString& text, AbilityOwner owner) {
    if (text.size() > limits::notesLength)
        return fail(fill(Text::tr("A text can have at most %1 characters."), limits::notesLength));
    static const QRegularExpression separator("[;\\r\\n]");
    Abilities abilities;
    for (const QString& part : text.split(separator)) {
        if (part.trimmed().isEmpty() || std::ssize(abilities) > limits::spells)
            continue;
        Result<Ability> ability = readAbility(part.simplified(), owner);
        WL_TRY(ability);
        abilities.push_back(std::move(*ability));
    }
    WL_TRY(validate(abilities, owner));
    return abilities;
}

} // namespace warledger
