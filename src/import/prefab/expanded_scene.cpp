#include "import/prefab/expanded_scene.h"

#include <algorithm>
#include <limits>
#include <set>

#include "core/limits.h"
#include "import/prefab/property_path.h"

namespace squall {
namespace {

// Nested instances multiply, so a few small files can exceed any amount of memory.
constexpr std::size_t kMaxInstancedObjects = 5'000'000;

// The key that is added to an overridden reference. No serialized property has a name with a space and a
// colon.
constexpr const char* kScopeKey = "scope: ";

constexpr FileId kPlaceholderGameObjectId = 1;

// Unity 2018.3 renamed the prefab properties.
const Yaml& get_renamed_property(const Yaml& properties, const char* name, const char* old_name) {
  return properties[name].exists() ? properties[name] : properties[old_name];
}

bool is_instance_type(std::string_view type) { return type == "PrefabInstance" || type == "Prefab"; }

// In the old format, a prefab describes itself with such an object, and Unity 4 also stores each instance's
// objects in the scene.
bool needs_expansion(const SerializedFile& file, const Yaml& instance) {
  const SerializedObject* root = file.find_object(instance["m_RootGameObject"].get_reference().get_file_id());
  return (root == nullptr || root->is_stripped) &&
         get_renamed_property(instance, "m_SourcePrefab", "m_ParentPrefab").get_reference().is_set();
}

InstancedObject* find_scope_object(const InstanceScope& scope, const Yaml& reference) {
  const auto found = scope.objects.find(reference.get_reference().get_file_id());
  return found == scope.objects.end() ? nullptr : found->second;
}

// The fileID that an object of an instance has in the file that contains the instance.
FileId get_outer_id(FileId instance_id, FileId inner_id) {
  return (instance_id ^ inner_id) & std::numeric_limits<FileId>::max();
}

bool is_placeholder(const InstanceScope& scope) { return scope.file->path().empty(); }

}  // namespace

const Yaml& InstancedObject::get_properties() const {
  const Yaml& saved = scope->file->get_properties(*source);
  if (modifications.empty()) return saved;
  if (modified_properties) return *modified_properties;

  auto properties = std::make_unique<Yaml>(saved);
  // An array's size may be listed after its elements.
  for (const bool applies_sizes : {true, false}) {
    for (const ScopedNode& modification : modifications) {
      if (is_array_size_path((*modification.node)["propertyPath"].text) != applies_sizes) continue;
      Yaml* changed = apply_modification(*properties, *modification.node);
      if (changed != nullptr && (*changed)["fileID"].exists())
        changed->children.push_back(
            {.key = kScopeKey, .text = std::to_string(modification.scope->index), .line = 1});
    }
  }
  modified_properties = std::move(properties);
  return *modified_properties;
}

std::string InstancedObject::describe_location() const {
  return fmt::format("{}:{}: {}{}", scope->file->path().string(), source->line, type(),
                     modifications.empty()
                         ? ""
                         : " with overrides from " + modifications.back().scope->file->path().string());
}

ExpandedScene::ExpandedScene(const Path& file, ProjectAssets& assets) : assets_(assets) {
  instantiate(assets.load_prefab(file));
}

const InstanceScope& ExpandedScene::get_scope(const InstancedObject& owner, const Yaml& reference) const {
  const auto index = parse_number<std::size_t>(reference[kScopeKey].text);
  return index && *index < scopes_.size() ? scopes_[*index] : *owner.scope;
}

const InstancedObject* ExpandedScene::find_referenced_object(const InstancedObject& owner,
                                                             const Yaml& reference) const {
  return find_referenced_object({&reference, &get_scope(owner, reference)});
}

const InstancedObject* ExpandedScene::find_referenced_object(const ScopedNode& reference) {
  const AssetReference target = reference.node->get_reference();
  return target.is_set() && target.guid.empty() ? find_scope_object(*reference.scope, *reference.node)
                                                : nullptr;
}

InstanceScope& ExpandedScene::instantiate(const SerializedFile& file) {
  if (std::ranges::contains(open_files_, &file))
    fail("{}: the prefab contains an instance of itself, through {}", file.path().string(),
         open_files_.back()->path().string());
  if (std::ssize(open_files_) == limits::kNesting)
    fail("{}: prefabs are nested too deep; the limit is {} levels", file.path().string(), limits::kNesting);
  instanced_count_ += file.objects().size() * (open_files_.size() + 1);
  if (instanced_count_ > kMaxInstancedObjects) {
    fail("{}: too many objects after expanding prefabs; the limit is {}, counted at each level of nesting",
         open_files_.empty() ? file.path().string() : this->file().path().string(), kMaxInstancedObjects);
  }

  open_files_.push_back(&file);
  InstanceScope& scope = scopes_.emplace_back(InstanceScope{scopes_.size(), &file});
  std::unordered_map<FileId, std::vector<const SerializedObject*>> stripped_by_instance;
  for (const SerializedObject& source : file.objects()) {
    if (source.is_stripped) {
      const Yaml& instance =
          get_renamed_property(file.get_properties(source), "m_PrefabInstance", "m_PrefabInternal");
      stripped_by_instance[instance.get_reference().get_file_id()].push_back(&source);
    } else if (!is_instance_type(source.type)) {
      InstancedObject& object = objects_.emplace_back(InstancedObject{&scope, &source});
      scope.objects.emplace(source.id, &object);
      if (object.is_transform() && !object.get_properties()["m_Father"].get_reference().is_set())
        scope.root_transforms.push_back(&object);
    }
  }
  for (const SerializedObject& source : file.objects()) {
    if (is_instance_type(source.type) && !source.is_stripped &&
        needs_expansion(file, file.get_properties(source)))
      expand_instance(scope, source, stripped_by_instance[source.id]);
  }
  open_files_.pop_back();
  return scope;
}

InstanceScope& ExpandedScene::instantiate_source(const Yaml& instance) {
  const SerializedFile* prefab = nullptr;
  try {
    const AssetReference source =
        get_renamed_property(instance, "m_SourcePrefab", "m_ParentPrefab").get_reference();
    prefab = &assets_.load_prefab(assets_.locate_file(source, "prefab"));
  } catch (const UnavailableAsset& error) {
    return instantiate_placeholder(error.what());
  }
  return instantiate(*prefab);
}

// The placeholder gives the missing instance a hierarchy path and an active state.
InstanceScope& ExpandedScene::instantiate_placeholder(const std::string& reason) {
  static const SerializedFile kPlaceholder("",
                                           "--- !u!1 &1\nGameObject:\n  m_Name: Missing Prefab\n--- !u!4 "
                                           "&2\nTransform:\n  m_GameObject: {fileID: 1}\n");
  InstanceScope& scope = instantiate(kPlaceholder);
  scope.objects.at(kPlaceholderGameObjectId)->missing_prefab_reason = reason;
  return scope;
}

void ExpandedScene::expand_instance(InstanceScope& outer, const SerializedObject& instance,
                                    const std::vector<const SerializedObject*>& stripped_objects) {
  const Yaml& properties = outer.file->get_properties(instance);
  const Yaml& overrides = properties["m_Modification"];
  InstanceScope& inner = instantiate_source(properties);
  apply_overrides(overrides, outer, inner);

  const Yaml& parent = overrides["m_TransformParent"];
  for (InstancedObject* root : inner.root_transforms) {
    root->instance_parent = {&parent, &outer};
    if (!parent.get_reference().is_set()) outer.root_transforms.push_back(root);
  }
  InstancedObject* root = inner.root_transforms.empty() ? nullptr : inner.root_transforms.front();
  // SceneRoots refers to an instance's root transform by the instance's fileID.
  outer.objects.emplace(instance.id, root);
  for (const SerializedObject* stripped : stripped_objects) {
    InstancedObject* object =
        find_scope_object(inner, get_renamed_property(outer.file->get_properties(*stripped),
                                                      "m_CorrespondingSourceObject", "m_PrefabParentObject"));
    // Objects that were added below a transform that no longer exists move to the instance's root.
    const bool needs_root = object == nullptr || is_placeholder(inner);
    outer.objects.emplace(stripped->id, needs_root && stripped->type.ends_with("Transform") ? root : object);
  }
  for (const auto& [id, object] : inner.objects) outer.objects.emplace(get_outer_id(instance.id, id), object);
}

void ExpandedScene::apply_overrides(const Yaml& overrides, const InstanceScope& outer, InstanceScope& inner) {
  bool has_target = false;
  for (const Yaml& modification : overrides["m_Modifications"].children) {
    InstancedObject* target = find_scope_object(inner, modification["target"]);
    if (is_placeholder(inner))
      target = modification["propertyPath"].text == "m_Name" ? inner.objects.at(kPlaceholderGameObjectId)
                                                             : nullptr;
    if (target != nullptr) target->modifications.push_back({&modification, &outer});
    has_target |= target != nullptr && target->is_transform();
  }
  for (const char* key : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
    for (const Yaml& reference : overrides[key].children) {
      InstancedObject* object = find_scope_object(inner, reference);
      if (object != nullptr && !is_placeholder(inner)) object->is_removed = true;
    }
  }

  if (has_target || is_placeholder(inner) || inner.root_transforms.size() != 1) return;

  // Unity always stores the position of an instance's root. So if no override has a known transform, the
  // model has the fileIDs of another importer, such as one for glTF, and the moved transform is the root.
  std::set<FileId> moved_ids;
  for (const Yaml& modification : overrides["m_Modifications"].children) {
    if (modification["propertyPath"].text == "m_LocalPosition.x")
      moved_ids.insert(modification["target"].get_reference().get_file_id());
  }
  if (moved_ids.size() > 1) {
    warnings_.push_back(fmt::format(
        "{}:{}: the instance's transform is not applied, because {} has no object with its fileID",
        assets_.get_display_name(outer.file->path()), overrides.line,
        assets_.get_display_name(inner.file->path())));
    return;
  }
  for (const Yaml& modification : overrides["m_Modifications"].children) {
    if (moved_ids.contains(modification["target"].get_reference().get_file_id()))
      inner.root_transforms.front()->modifications.push_back({&modification, &outer});
  }
}

}  // namespace squall
