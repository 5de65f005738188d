//! What the functions of Python and of the usual libraries do with their arguments.

use super::flows::Step::{self, Copy, Index, Iterate, View, Wrap};
use crate::names::is_among;

/// Their functions change no argument, except those in [`CHANGING_FUNCTIONS`].
pub(super) const LIBRARIES: &str = "np numpy scipy pd pandas plt matplotlib seaborn math statistics random json pickle \
    csv yaml pprint logging copy itertools collections fractions heapq bisect networkx torch jax tqdm tabulate \
    mdptoolbox hiive quantecon";

/// These change their first argument.
pub(super) const CHANGING_FUNCTIONS: &str = "shuffle fill_diagonal put put_along_axis putmask place copyto at nditer \
    heapify heappush heappop heapreplace insort";

pub(super) const CHANGING_METHODS: &str = "append extend insert remove pop clear sort reverse update setdefault popitem \
    move_to_end add discard difference_update intersection_update fill resize put partition itemset";

/// These can reach any variable.
pub(super) const WILDCARDS: &str = "exec eval globals locals";

/// Functions and methods that change no argument, and give nothing that is shared with one.
pub(super) const READERS: &str = "print len str repr format type isinstance id hash bool int float abs round any all \
    range set frozenset fromkeys display pprint deepcopy array zeros_like dot index count join write writerow writerows \
    debug info warning plot bar scatter imshow matshow assertEqual";

/// The ways in which the result of a method may share parts with its object.
pub(super) fn method_result(name: &str) -> &'static [&'static [Step]] {
    match name {
        "get" | "pop" | "popleft" | "setdefault" => &[&[Index(1)]],
        "values" | "popitem" => &[&[Index(1), Wrap]],
        "items" => &[&[Index(1), Wrap, Wrap]],
        "copy" => &[&[Copy]],
        _ if is_view(name) => &[&[View]],
        _ => &[],
    }
}

/// The ways in which the result of a function may share parts with an argument, if the function is one that does.
pub(super) fn function_result(name: &str) -> Option<&'static [&'static [Step]]> {
    Some(match name {
        "list" | "tuple" | "sorted" | "reversed" | "iter" | "filter" | "deque" | "chain" | "islice" | "cycle"
        | "sample" | "choices" | "tqdm" => &[&[Iterate, Wrap]],
        "enumerate" | "zip" | "zip_longest" | "product" | "combinations" | "permutations" => &[&[Iterate, Wrap, Wrap]],
        "from_iterable" => &[&[Iterate, Iterate, Wrap]],
        "next" | "choice" | "heappop" => &[&[Iterate]],
        // From a dictionary, or from pairs.
        "dict" | "OrderedDict" | "defaultdict" => &[&[Copy], &[Index(1), Index(1), Wrap]],
        "copy" => &[&[Copy]],
        _ if is_view(name) => &[&[View]],
        _ => return None,
    })
}

/// As [`function_result`], for Python's own functions whose namesakes in NumPy share nothing.
pub(super) fn builtin_result(name: &str) -> Option<&'static [&'static [Step]]> {
    match name {
        "max" | "min" => Some(&[&[Iterate]]),
        "sum" => Some(&[&[Iterate, Copy]]),
        _ => function_result(name),
    }
}

fn is_view(name: &str) -> bool {
    is_among(name, "asarray asanyarray reshape ravel transpose swapaxes moveaxis squeeze expand_dims view from_numpy")
}
