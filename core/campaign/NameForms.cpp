#include "core/campaign/NameForms.h"

#include "core/base/Text.h"

#include <QRegularExpression>

namespace warledger {
namespace {

Name nameByForms(const Table<NameForm>& forms, NameKind kind, const QString& typed) {
    const NameForm* form = nameFormOf(forms, kind, typed);
    return {kind, typed, form ? NameUsage{form->article, form->shortForm, form->plural} : NameUsage()};
}

/// A side that is called after its armies, as "Elk tribe and Lonely Wood" is, has an article for each.
Name nameAmong(const Table<NameForm>& forms, const Table<Army>& armies, NameKind kind, const QString& typed) {
    static const QRegularExpression between(", | and ");
    if (kind != NameKind::Force || !typed.contains(" and ") || nameFormOf(forms, kind, typed))
        return nameByForms(forms, kind, typed);
    std::vector<Name> allies;
    for (const QString& part : typed.split(between)) {
        if (armies.of(hashOfName(part)).empty())
            return {kind, typed};
        allies.push_back(nameByForms(forms, kind, part));
    }
    return Name::phrase(typed, Name::listOf(allies).inSentence(), true, Text::tr("the allies"));
}

} // namespace

const NameForm* nameFormOf(const Table<NameForm>& forms, NameKind kind, const QString& name) {
    if (forms.isEmpty())
        return nullptr;
    for (const NameForm* form : forms.of(hashOfName(name))) {
        if (form->kind == kind && form->name == name)
            return form;
    }
    return nullptr;
}

void setNameUsage(Campaign& campaign, NameKind kind, const QString& name, const NameUsage& usage) {
    const NameForm* old = nameFormOf(campaign.table<NameForm>(), kind, name);
    const NameFormId id = old ? old->id : NameFormId();
    if (usage == NameUsage())
        campaign.erase<NameForm>(id);
    else
        campaign.put(NameForm{id, kind, name, usage.article, usage.shortForm, usage.plural});
}

Name Campaign::nameOf(NameKind kind, const QString& typed) const {
    return nameAmong(table<NameForm>(), armies(), kind, typed);
}

NameBook Campaign::names() const {
    return [forms = table<NameForm>(), all = armies()](NameKind kind, const QString& typed) {
        return nameAmong(forms, all, kind, typed);
    };
}

} // namespace warledger
