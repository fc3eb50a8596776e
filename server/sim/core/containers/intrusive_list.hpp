#pragma once

#include <boost/intrusive/list.hpp>

namespace passerby::sim {

/// A base that lets an object be in one `List` of the same tag. It leaves the list when it is destroyed.
template <class Tag>
using Link = boost::intrusive::list_base_hook<boost::intrusive::tag<Tag>,
                                              boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;

template <class Element, class Tag>
using List = boost::intrusive::list<Element, boost::intrusive::base_hook<Link<Tag>>,
                                    boost::intrusive::constant_time_size<false>>;

/// Takes the element out of its list, if it is in one.
template <class Tag>
void leave_list(Link<Tag>& element) {
  element.unlink();
}

}  // namespace passerby::sim
