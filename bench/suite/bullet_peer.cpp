// Set up as Bullet's own character demo is: a capsule, a ghost object that keeps the overlapping
// pairs, and a sweep-and-prune broad phase. Only the controller is updated, so no time goes to
// the dynamics world's solver or to the bounds of things that stand still.
#include "peers.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <memory>

namespace {

btVector3 bullet_vector(acd_vec3 v) {
    return {v.x, v.y, v.z};
}

btTransform standing_at(const btVector3 &point) {
    return btTransform(btQuaternion::getIdentity(), point);
}

} // namespace

// It and its shapes last as long as the process.
struct peer {
    explicit peer(peer_walker asked)
        : walker(asked), capsule(asked.radius, asked.height - 2 * asked.radius) {
    }

    void add_static(btCollisionShape *shape, const btVector3 &at) {
        auto *object = new btCollisionObject;
        object->setCollisionShape(shape);
        object->setWorldTransform(standing_at(at));
        world.addCollisionObject(object, btBroadphaseProxy::StaticFilter,
                                 btBroadphaseProxy::CharacterFilter);
    }

    peer_walker walker;
    btCapsuleShapeZ capsule;
    btPairCachingGhostObject ghost;
    std::unique_ptr<btKinematicCharacterController> controller;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btAxisSweep3 broad_phase{btVector3(-1000, -1000, -1000), btVector3(1000, 1000, 1000)};
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};
};

peer *peer_create(peer_walker walker) {
    auto *p = new peer(walker);
    p->broad_phase.getOverlappingPairCache()->setInternalGhostPairCallback(&p->ghost_pairs);
    p->ghost.setCollisionShape(&p->capsule);
    p->ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    return p;
}

void peer_add_triangles(peer *p, const acd_vec3 *corners, size_t corner_count) {
    auto *mesh = new btTriangleMesh;
    for (size_t i = 0; i < corner_count; i += 3)
        mesh->addTriangle(bullet_vector(corners[i]), bullet_vector(corners[i + 1]),
                          bullet_vector(corners[i + 2]));
    p->add_static(new btBvhTriangleMeshShape(mesh, true), btVector3(0, 0, 0));
}

void peer_add_round(peer *p, acd_vec3 point, float radius, float height) {
    btVector3 middle = bullet_vector(point) + btVector3(0, 0, height / 2);
    if (height > 0)
        p->add_static(new btCylinderShapeZ(btVector3(radius, radius, height / 2)), middle);
    else
        p->add_static(new btSphereShape(radius), middle);
}

void peer_place(peer *p, acd_vec3 at) {
    if (p->controller)
        p->world.removeCollisionObject(&p->ghost);
    p->ghost.setWorldTransform(
        standing_at(bullet_vector(at) + btVector3(0, 0, p->walker.height / 2)));
    p->world.addCollisionObject(&p->ghost, btBroadphaseProxy::CharacterFilter,
                                btBroadphaseProxy::StaticFilter);
    p->controller = std::make_unique<btKinematicCharacterController>(
        &p->ghost, &p->capsule, p->walker.step_up, btVector3(0, 0, 1));
    p->controller->setMaxSlope(btAcos(p->walker.slope_cosine));
}

acd_vec3 peer_step(peer *p, acd_vec3 move, float dt) {
    p->controller->setWalkDirection(bullet_vector(move));
    p->controller->updateAction(&p->world, dt);
    const btVector3 &middle = p->ghost.getWorldTransform().getOrigin();
    return {middle.x(), middle.y(), middle.z() - p->walker.height / 2};
}
