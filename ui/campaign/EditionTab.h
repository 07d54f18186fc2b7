#pragma once

#include "core/view/Edition.h"
#include "ui/workspace/Page.h"

namespace warledger {

/// A tab of the Campaign page that can show the war as somebody other than the GM knows it. It then changes nothing.
class EditionTab : public Page {
public:
    using Page::Page;

    void setEdition(Edition edition) {
        if (std::exchange(m_edition, edition) != edition)
            invalidate();
    }

protected:
    Edition edition() const { return m_edition; }
    bool isGm() const { return m_edition.audience == Audience::Gm; }

private:
    Edition m_edition;
};

} // namespace warledger
